package dev.askjdbc.agent.plan.feedback;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.askjdbc.agent.language.FollowUps;
import dev.askjdbc.agent.language.periods.Dates;
import dev.askjdbc.agent.language.periods.UserCalendar;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * An answered question, kept so that it can be judged. Part of the stored format.
 *
 * @param id its {@code ask_id}
 * @param phrasings the one that stands alone comes first, if any does
 * @param sql with period markers, or with the dates of the day on which it was asked; empty if it
 *     got no answer
 * @param values how many were bound
 * @param governedBy where the knowledge file gives its query; empty if it does not
 * @param analysis the one that the model asked for and that was run, of which the query is the
 *     figure; else empty
 */
public record AnsweredQuestion(
    String id,
    List<Phrasing> phrasings,
    String sql,
    int values,
    String governedBy,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String analysis) {

  /**
   * One way of asking.
   *
   * @param parent the key of the turns that it follows; empty if it stands alone
   * @param dates what its periods were when the query was written
   */
  public record Phrasing(String question, String parent, Dates dates) {
    boolean is(String asked, String follows) {
      return FollowUps.plain(question).equalsIgnoreCase(FollowUps.plain(asked))
          && (parent.isEmpty() || parent.equals(follows));
    }
  }

  public AnsweredQuestion {
    phrasings = List.copyOf(phrasings);
    if (phrasings.isEmpty()) {
      throw new IllegalArgumentException("An answered question has at least one phrasing");
    }
  }

  public Phrasing first() {
    return phrasings.get(0);
  }

  /** The words that the asker used. */
  public Phrasing last() {
    return phrasings.get(phrasings.size() - 1);
  }

  public boolean standsAlone() {
    return first().parent().isEmpty();
  }

  /** Whether a marker means the same in each phrasing. It names a period by its place in one. */
  public boolean hasOneSetOfDates() {
    return phrasings.stream().map(Phrasing::dates).distinct().count() == 1;
  }

  /** The way of asking that a question is, if it is one. */
  public Optional<Phrasing> as(String question, String follows) {
    return phrasings.stream().filter(phrasing -> phrasing.is(question, follows)).findFirst();
  }

  /** The query as it read on the day of the answer. */
  public String sqlThen(Dialect dialect) {
    return first().dates().fill(sql, dialect);
  }

  /** The query as it reads on a calendar's day; empty if its dates cannot be moved there. */
  public Optional<String> sqlOn(UserCalendar calendar, Phrasing phrasing, Dialect dialect) {
    String question = phrasing.question();
    return phrasing.dates().move(sql, question, dialect, Dates.of(question, calendar));
  }

  /**
   * Whether a query for a calendar's day is this one, but for spacing, case and what it calls its
   * columns.
   */
  public boolean isAnsweredBy(String other, UserCalendar calendar, Dialect dialect) {
    return words(sqlOn(calendar, first(), dialect).orElse(sql), dialect)
        .equals(words(other, dialect));
  }

  /** Whether a query has a marker for each of so many values, and no other. */
  public static boolean usesValues(Approved query, int values) {
    return Set.copyOf(query.markers())
        .equals(IntStream.rangeClosed(1, values).boxed().collect(toSet()));
  }

  public AnsweredQuestion withSql(String other) {
    return new AnsweredQuestion(id, phrasings, other, values, governedBy, analysis);
  }

  public AnsweredQuestion withAnalysis(String other) {
    return new AnsweredQuestion(id, phrasings, sql, values, governedBy, other);
  }

  AnsweredQuestion withId(String other) {
    return new AnsweredQuestion(other, phrasings, sql, values, governedBy, analysis);
  }

  boolean overlaps(AnsweredQuestion other) {
    return phrasings.stream()
        .anyMatch(mine -> other.as(mine.question(), mine.parent()).isPresent());
  }

  private static List<String> words(String sql, Dialect dialect) {
    List<String> all =
        Lexer.tokens(sql, dialect).stream()
            .map(t -> t.kind() == Token.Kind.WORD ? t.text().toLowerCase(Locale.ROOT) : t.text())
            .toList();
    List<String> words = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    int depth = 0;
    boolean sorting = false;
    for (int i = 0; i < all.size(); i++) {
      String word = all.get(i);
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      sorting |= depth == 0 && word.equals("order");
      boolean endsOutput = i + 2 < all.size() && all.get(i + 2).matches(",|from");
      if (depth == 0 && word.equals("as") && endsOutput) {
        labels.add(all.get(i + 1));
      } else if (sorting && labels.contains(word)) {
        words.add("label " + labels.indexOf(word));
      } else if (depth > 0 || i == 0 || !all.get(i - 1).equals("as") || !labels.contains(word)) {
        words.add(word);
      }
    }
    return words;
  }
}
