package dev.askjdbc.guard.dialect;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes SQL that engines spell differently, from the {@code [sql]} section of a dialect's file.
 *
 * <p>Arguments are SQL, and must be in parentheses if they contain an operator. A template may
 * repeat an argument, so use numbered markers rather than question marks.
 */
public final class SqlTemplates {
  /** A unit of time. */
  public enum TimeGrain {
    HOUR,
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR
  }

  /** What a value can be cast to. NUMBER is an exact number whose scale is not known. */
  public enum CastType {
    INTEGER,
    NUMBER,
    DOUBLE,
    BOOLEAN,
    DATE,
    TIME,
    TIMESTAMP,
    ZONED_TIMESTAMP
  }

  private static final Pattern ARGUMENT = Pattern.compile("\\{(\\d)}");

  private final DialectFile file;

  SqlTemplates(DialectFile file) {
    this.file = file;
  }

  /** Whether {@link #limit} can be written. */
  public boolean canLimit() {
    return !file.value("limit").isEmpty();
  }

  /** Whether {@link #truncate} and {@link #daysBetween} can be written. */
  public boolean canComputeDates() {
    return !file.value("truncate").isEmpty();
  }

  /**
   * The clause that ends a query after this many rows. Where it needs an order, the guard adds one.
   */
  public String limit(long rows) {
    return fill("limit", rows);
  }

  /** The clause that skips this many rows of a query that has no limit. */
  public String offset(long rows) {
    return fill("offset", rows);
  }

  /** The clause that keeps a subquery's ORDER BY from being dropped; empty if none is needed. */
  public String keepOrder() {
    return file.value("keep.order");
  }

  /** A query of one row, from no table. */
  public String row(String outputs) {
    return ("SELECT " + outputs + " " + file.value("no.table")).strip();
  }

  public String cast(String value, CastType type) {
    String ofLiteral = "literal." + lower(type);
    boolean special = value.matches("'[^']*'") && !file.value(ofLiteral).isEmpty();
    String key = special ? ofLiteral : "cast." + lower(type);
    return file.value(key).isEmpty()
        ? castTo(value, fill("type." + lower(type)))
        : fill(key, value);
  }

  /** A cast to an exact number with this many decimals. */
  public String decimal(String value, int scale) {
    return castTo(value, fill("type.decimal", scale));
  }

  /** A string literal, typed as text. */
  public String text(String literal) {
    return fill("text", literal);
  }

  /** NULL, typed as text. */
  public String nullText() {
    return fill("text.null");
  }

  /** The first characters of a text, or all of it on an engine that is not known. */
  public String prefix(String text, int length) {
    return fill("text.prefix", text, length);
  }

  /** The day of a time that is stored as ISO text, still as text. */
  public String dayOfText(String text) {
    return fill("text.day", text);
  }

  public String date(LocalDate day) {
    return fill("date", day);
  }

  /**
   * The date on the database's clock. Plans use the marker {@code :today}; exported SQL needs this.
   */
  public String today() {
    return fill("today");
  }

  public String timestamp(LocalDateTime time) {
    return fill("timestamp", DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' '));
  }

  /** The start of the period that holds a time: a timestamp for an hour, and otherwise a date. */
  public String truncate(String time, TimeGrain grain, DayOfWeek firstDay) {
    int shift = grain == TimeGrain.WEEK ? firstDay.getValue() - DayOfWeek.MONDAY.getValue() : 0;
    if (shift == 0) {
      return fill(keyFor("truncate", grain), time, lower(grain));
    }
    String monday = truncate(plus(time, -shift, TimeGrain.DAY), grain, DayOfWeek.MONDAY);
    return plus(monday, shift, TimeGrain.DAY);
  }

  /**
   * A time moved by some periods: a timestamp for hours, and otherwise a date. A day that the new
   * month lacks becomes that month's last.
   */
  public String plus(String time, long count, TimeGrain grain) {
    return switch (grain) {
      case WEEK -> plus(time, 7 * count, TimeGrain.DAY);
      case QUARTER -> plus(time, 3 * count, TimeGrain.MONTH);
      case YEAR -> plus(time, 12 * count, TimeGrain.MONTH);
      case HOUR, DAY, MONTH -> fill(keyFor("plus", grain), time, grain, count);
    };
  }

  /** The number of calendar days from one date or timestamp to another. */
  public String daysBetween(String start, String end) {
    return fill("days.between", start, end);
  }

  /** A condition that holds if two values are equal or both NULL. */
  public String nullSafeEquals(String left, String right) {
    return fill("equals", left, right);
  }

  /** The aggregate for an average that keeps its fraction, even of whole numbers. */
  public String average(String value) {
    return fill("average", value);
  }

  /** The aggregate for the variance of a sample. */
  public String variance(String value) {
    return fill("variance", value);
  }

  /** The start of the minute, second or smaller unit that holds a time. */
  public String truncateClock(String time, String unit) {
    return fill("truncate.clock", time, unit);
  }

  /** A date's year, quarter, month, day, {@code doy}, or {@code dow} with Monday as 1. */
  public String extract(String time, String part) {
    String key = "extract." + part;
    return fill(file.value(key).isEmpty() ? "extract" : key, time, part.toUpperCase(Locale.ROOT));
  }

  /**
   * The aggregate for a percentile. It is exact unless the engine has an estimate and one will do.
   */
  public String percentile(String value, String fraction, boolean discrete, boolean mayEstimate) {
    String key =
        discrete ? "percentile.discrete" : mayEstimate ? "percentile.estimate" : "percentile";
    return fill(
        file.value(key).isEmpty() ? "percentile" : key,
        value,
        fraction,
        discrete ? "DISC" : "CONT");
  }

  /** The number 1, written so that multiplying by it keeps the fraction of a later division. */
  public String fractionalOne() {
    return fill("one");
  }

  private static String castTo(String value, String type) {
    return "CAST(" + value + " AS " + type + ")";
  }

  private String keyFor(String key, TimeGrain grain) {
    String special = key + "." + lower(grain);
    return file.value(special).isEmpty() ? key : special;
  }

  private String fill(String key, Object... arguments) {
    String template = file.value(key);
    if (template.isEmpty()) {
      throw new UnsupportedOperationException(
          "There is no way to write \"%s\" in %s.".formatted(key, file.value("title")));
    }
    return ARGUMENT
        .matcher(template)
        .replaceAll(
            at -> Matcher.quoteReplacement(arguments[Integer.parseInt(at.group(1))].toString()));
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
