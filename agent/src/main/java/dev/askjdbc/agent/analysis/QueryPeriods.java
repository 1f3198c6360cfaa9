package dev.askjdbc.agent.analysis;

import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.agent.plan.Objection;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.List;

/**
 * Chooses the periods to analyse when a query may know more of them than code could read in the
 * question.
 *
 * @param named those that code read
 */
record QueryPeriods(List<Period> named, MeasureReader query) {
  /** For "Why?" after an ordinary answer, whose query may look back past its period. */
  List<Period> ofLastAnswer() {
    List<Period> written = query.periods();
    boolean looksBack =
        written.size() == 1 && named.stream().anyMatch(it -> covers(written.get(0), it));
    return looksBack || addsNothing(written) ? named : written;
  }

  /** For a query that the model wrote as a figure. It throws an {@link Objection} if in doubt. */
  List<Period> ofFigure(AnalysisKind kind) {
    List<Period> written = query.periods();
    if (written.isEmpty()
        && ((named.isEmpty() && query.filtersByDate())
            || !query.daysOutsideWhere().stream().allMatch(this::isNearNamed))) {
      throw objection("does not give its periods in WHERE, each as a first and a last day");
    }
    if (addsNothing(written)) {
      return named;
    }
    if (kind != AnalysisKind.TREND && written.size() == 1 && !isOneUnit(written.get(0))) {
      throw objection(
          "covers %s, which may be one period or two".formatted(written.get(0).description()));
    }
    return written;
  }

  private boolean addsNothing(List<Period> written) {
    return written.stream()
        .allMatch(
            period ->
                named.stream().map(Period::start).anyMatch(period.start()::equals)
                    && named.stream().map(Period::end).anyMatch(period.end()::equals));
  }

  /** A ratio such as retention also reads the period before the one that is named. */
  private boolean isNearNamed(LocalDate day) {
    return named.stream().anyMatch(period -> RatioChange.bounds(period).contains(day));
  }

  private static boolean covers(Period outer, Period inner) {
    return !outer.start().isAfter(inner.start()) && !outer.end().isBefore(inner.end());
  }

  /** Whether it is a day, a week, or a month, quarter or year of the calendar. */
  private static boolean isOneUnit(Period period) {
    LocalDate start = period.start();
    return switch (period.grain()) {
      case DAY -> PeriodChoice.days(period) == 1;
      case WEEK -> true;
      case MONTH -> start.getDayOfMonth() == 1;
      case QUARTER -> start.get(IsoFields.DAY_OF_QUARTER) == 1;
      case YEAR -> start.getDayOfYear() == 1;
    };
  }

  private static Objection objection(String fault) {
    return Objection.of(
        Failure.UNANSWERABLE,
        "periods",
        "This cannot be analysed: the query for its figure %s.".formatted(fault));
  }
}
