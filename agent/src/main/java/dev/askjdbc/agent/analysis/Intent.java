package dev.askjdbc.agent.analysis;

import dev.askjdbc.agent.language.periods.Grain;
import dev.askjdbc.agent.language.periods.Period;
import java.util.List;
import java.util.Optional;

/**
 * What a question asks to have analysed.
 *
 * @param subject the figure in the asker's words; empty if it is that of the question before
 * @param periods those to analyse; any that belong to the subject are left in it
 * @param grain the unit of time that the question names, as in "week over week"
 * @param premise -1 or 1 if the question takes a fall or a rise for granted; else 0
 * @param by the words that name the dimension to break it down by; else empty
 */
record Intent(
    AnalysisKind kind,
    String subject,
    List<Period> periods,
    Optional<Grain> grain,
    int premise,
    String by) {
  /** The subject, where the asker's words for it are not known. */
  static final String UNNAMED = "the figure";

  boolean pointsBack() {
    return subject.isEmpty();
  }

  /** This question about an earlier one's figure, and about its periods if it has none itself. */
  Intent after(String earlierSubject, List<Period> earlierPeriods) {
    List<Period> all = periods.isEmpty() && kind != AnalysisKind.TREND ? earlierPeriods : periods;
    return new Intent(kind, earlierSubject, all, grain, premise, by);
  }

  /** This question about other periods, of which it assumes nothing. */
  Intent during(List<Period> others) {
    return new Intent(kind, subject, others, grain, 0, by);
  }

  /** The same question, once its periods are known. */
  Intent over(List<Period> known) {
    return new Intent(kind, subject, known, grain, premise, by);
  }

  /** The same change, broken down by the dimension that some words name. */
  Intent brokenDownBy(String words) {
    return new Intent(AnalysisKind.WHY, subject, periods, grain, premise, words);
  }

  Intent about(String figure) {
    return new Intent(kind, figure, periods, grain, premise, by);
  }
}
