package dev.askjdbc.agent.database.rows;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A value whose text or object, as the real driver gave them, differs from its plain value. Most
 * values need no such wrapper, so a <em>stored</em> value is null, a plain value or a cell.
 *
 * @param value plain, as {@link Rows#row} describes
 * @param text what {@code getString} gave; null if that is the text of the day or object
 * @param object what {@code getObject} gave, detached from its connection; or the {@link Form} in
 *     which it follows from the value; or {@link LegacyTimes}; or {@link Unreadable} if it failed
 */
public record Cell(Object value, @Nullable String text, @Nullable Object object) {

  /** How {@code getObject} presents a plain value. */
  public enum Form {
    PLAIN,
    /** As it is, though {@code getInt} and its kin round it. */
    ROUNDED,
    /** As a {@code java.sql.Date} or {@code Timestamp}. */
    LEGACY,
    /** The same, from a driver that takes a time without a zone to be in UTC. */
    LEGACY_UTC,
    /** As a {@code Blob} or {@code Clob}. */
    LOB,
    XML
  }

  /** The plain value of a stored one. */
  public static @Nullable Object valueOf(@Nullable Object stored) {
    return stored instanceof Cell cell ? cell.value : stored;
  }

  /** What the real driver's {@code getString} gave. */
  public static @Nullable String textOf(@Nullable Object stored) {
    if (stored instanceof Cell cell) {
      if (cell.text != null) {
        return cell.text;
      }
      return String.valueOf(cell.value instanceof LocalDate day ? day : objectOf(cell));
    }
    if (stored instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return stored == null ? null : stored.toString();
  }

  /** What the real driver's {@code getObject} gave, but for the forms that JDBC types present. */
  public static @Nullable Object objectOf(@Nullable Object stored) {
    if (!(stored instanceof Cell cell)) {
      return stored;
    }
    if (cell.object instanceof LegacyTimes times) {
      return times.object();
    }
    if (cell.object == Form.LEGACY || cell.object == Form.LEGACY_UTC) {
      return legacy(cell.value);
    }
    return cell.object instanceof Form ? cell.value : cell.object;
  }

  private static Object legacy(Object time) {
    if (time instanceof LocalDate date) {
      return Date.valueOf(date);
    }
    return time instanceof OffsetDateTime moment
        ? Timestamp.from(moment.toInstant())
        : Timestamp.valueOf((LocalDateTime) time);
  }
}
