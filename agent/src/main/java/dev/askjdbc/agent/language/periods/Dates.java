package dev.askjdbc.agent.language.periods;

import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The dates of a question on one day, which move a query with the calendar.
 *
 * <p>A query has markers for the bounds of the question's periods, or their literal dates. On a
 * later day markers get their new values, and so does each literal that surely is a bound. Anything
 * else that may have come from the calendar ends the query's life when the calendar moves on.
 */
public record Dates(LocalDate day, List<Bounds> periods) {
  /** A period's first day, and the day after its last. */
  public record Bounds(LocalDate start, LocalDate end, boolean relative) {
    boolean spans(int months) {
      return start.getDayOfMonth() == 1 && start.plusMonths(months).equals(end);
    }
  }

  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)\\b(current_date|current_timestamp|localtimestamp|now|curdate|today)\\b");

  public Dates {
    periods = List.copyOf(periods);
  }

  public static Dates of(String question, UserCalendar almanac) {
    return new Dates(
        almanac.today(),
        almanac.periodsIn(question).stream()
            .map(period -> new Bounds(period.start(), period.end(), period.relative()))
            .toList());
  }

  /** Each marker's day, by its name without the colon: start, end, start2, end2 and then today. */
  public Map<String, LocalDate> markers() {
    Map<String, LocalDate> days = new LinkedHashMap<>();
    for (int i = 0; i < periods.size(); i++) {
      String number = i == 0 ? "" : Integer.toString(i + 1);
      days.put("start" + number, periods.get(i).start());
      days.put("end" + number, periods.get(i).end());
    }
    days.put("today", day);
    return days;
  }

  /** Writes this day's literals for the markers. A marker that has no value is left as it is. */
  public String fill(String sql, Dialect dialect) {
    return PeriodMarkers.fill(sql, markers(), dialect);
  }

  /**
   * Puts a draft's markers back into the query that was made from it by filling and mending. If
   * their places are not certain, the query is returned unchanged.
   */
  public String withMarkers(String draft, String finalSql, Dialect dialect) {
    return PeriodMarkers.restore(draft, finalSql, markers(), dialect);
  }

  /**
   * A query written for these dates, with markers or literals, as it reads {@code now} with its
   * markers filled. It is empty if the query must be written anew.
   */
  public Optional<String> move(String sql, String question, Dialect dialect, Dates now) {
    return move(sql, "", question, dialect, now);
  }

  /** The same, for a query that is shown with some prose, which must stay true as well. */
  public Optional<String> move(
      String sql, String prose, String question, Dialect dialect, Dates now) {
    if (equals(now)) {
      return Optional.of(fill(sql, dialect));
    }
    if (periods.size() != now.periods.size()) {
      return Optional.empty();
    }
    List<Token> tokens = Lexer.tokens(sql, dialect);
    WrittenDates written = new WrittenDates(sql, tokens, question, this);
    Set<Integer> marked = marked(sql, dialect);
    boolean readsClock = CLOCK.matcher(sql).find();
    boolean leftBehind =
        IntStream.range(0, periods.size())
            .filter(i -> !periods.get(i).equals(now.periods.get(i)))
            .anyMatch(i -> !readsClock && !marked.contains(i) && !written.touch(i));
    StaleConstants stale = new StaleConstants(question, this, now, readsClock);
    if (leftBehind || stale.inQuery(tokens, written::includes) || stale.inProse(prose)) {
      return Optional.empty();
    }
    return written.movedTo(now, !marked.isEmpty()).map(moved -> now.fill(moved, dialect));
  }

  /** Whether each literal date of a query comes from a period or from the question's words. */
  public boolean explains(String sql, String question, Dialect dialect) {
    return new WrittenDates(sql, Lexer.tokens(sql, dialect), question, this).areExplained();
  }

  /**
   * The positions of the periods that a query, with its markers filled, surely uses. One that has a
   * bound in common with the query's range is not used if the range ends elsewhere.
   */
  public Set<Integer> usedBy(String sql, Dialect dialect) {
    return periods.isEmpty()
        ? Set.of()
        : new WrittenDates(sql, Lexer.tokens(sql, dialect), "", this).periodsUsed();
  }

  boolean hasRelativePeriod() {
    return periods.stream().anyMatch(Bounds::relative);
  }

  /** Whether a period is still running on this day. */
  boolean isInPeriod() {
    return periods.stream().anyMatch(it -> !day.isBefore(it.start()) && day.isBefore(it.end()));
  }

  /** Whether a date may be today, or so many days, weeks or months from it. */
  boolean mayCountBackTo(LocalDate date, String question) {
    Set<Long> stated = numbersIn(question);
    return Stream.of(date.minusDays(1), date, date.plusDays(1))
        .anyMatch(
            near -> {
              long days = Math.abs(ChronoUnit.DAYS.between(near, day));
              return near.getDayOfMonth() == day.getDayOfMonth()
                  || stated.contains(days)
                  || (days % 7 == 0 && (days <= 14 || stated.contains(days / 7)))
                  || (days % 30 == 0 && days <= 180);
            });
  }

  static Set<Long> numbersIn(String text) {
    return NUMBER
        .matcher(text)
        .results()
        .map(it -> Long.valueOf(it.group()))
        .collect(Collectors.toSet());
  }

  /** The periods for which a query has a marker. */
  private Set<Integer> marked(String sql, Dialect dialect) {
    return PeriodMarkers.in(sql, dialect).stream()
        .map(PeriodMarkers.Marker::key)
        .filter(key -> key.matches("(start|end)\\d?"))
        .map(key -> Integer.parseInt(key.replaceAll("\\D", "").replaceAll("^$", "1")) - 1)
        .collect(Collectors.toSet());
  }
}
