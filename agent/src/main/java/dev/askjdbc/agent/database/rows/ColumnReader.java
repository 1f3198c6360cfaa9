package dev.askjdbc.agent.database.rows;

import dev.askjdbc.agent.database.rows.Cell.Form;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Copies one column's cells out of a live result set. It goes by each value's class rather than the
 * column's type, because SQLite's columns have none.
 */
final class ColumnReader {
  /** An amount with two decimal places, whatever its currency sign and separators are. */
  private static final Pattern CENTS = Pattern.compile(".*\\d[.,]\\d\\d\\D*");

  private final ResultSet source;
  private final int index;
  private final boolean zoned;
  private final boolean money;
  private final DriverTraits driver;
  private final ZoneId zone = ZoneId.systemDefault();

  /** Set once the column has shown itself to hold dates, which saves parsing each one twice. */
  private @Nullable Class<? extends Temporal> timeType;

  /**
   * Set if the driver gives no {@code java.time} objects, as those of Snowflake and Hive do not.
   */
  private boolean lacksJavaTime;

  ColumnReader(ResultSet source, int index, ColumnInfo column) {
    this.source = source;
    this.index = index;
    this.zoned = "timestamptz".equalsIgnoreCase(column.typeName());
    this.money = column.currency() && column.sqlType() == Types.DOUBLE;
    this.driver = DriverTraits.of(source);
  }

  /** The current row's cell, in its stored form. */
  @Nullable Object read() throws SQLException {
    try {
      return money ? readMoney() : readObject();
    } catch (SQLException | RuntimeException e) {
      return readText(Unreadable.of(e));
    }
  }

  /** A driver that cannot make an object of a cell can usually still print it. */
  private Cell readText(Unreadable object) throws SQLException {
    try {
      String text = source.getString(index);
      return new Cell(text == null ? "(unreadable)" : text, text, object);
    } catch (SQLException | RuntimeException e) {
      return new Cell("(unreadable)", null, Unreadable.of(e));
    }
  }

  /**
   * PostgreSQL sends money as formatted text. Its driver reads that as a double, which loses cents,
   * and fails at a thousands separator.
   */
  private @Nullable Object readMoney() throws SQLException {
    String text = source.getString(index);
    if (text == null) {
      return null;
    }
    if (!CENTS.matcher(text).matches()) {
      // Only the server's locale could say whether the comma in 1,300 is a decimal one.
      return new Cell(text, text, source.getObject(index));
    }
    String sign = text.contains("-") || text.contains("(") ? "-" : "";
    BigDecimal amount = new BigDecimal(sign + text.replaceAll("\\D", "")).movePointLeft(2);
    return new Cell(amount, text, amount.doubleValue());
  }

  private @Nullable Object readObject() throws SQLException {
    if (timeType != null) {
      return readTime(timeType);
    }
    Object object = source.getObject(index);
    if (object == null) {
      return absent();
    }
    if (driver.rounds()
        && (object instanceof Double
            || object instanceof Float
            || (object instanceof BigDecimal decimal && decimal.scale() > 0))) {
      return new Cell(object, text(), Form.ROUNDED);
    }
    if (object instanceof String
        || object instanceof Integer
        || object instanceof Long
        || (object instanceof BigDecimal decimal && printsPlainly(decimal))
        || object instanceof Short
        || object instanceof Byte
        || object instanceof BigInteger
        || object instanceof UUID) {
      return object;
    }
    if (driver.mergesRepeatedHours()
        && object instanceof OffsetDateTime time
        && !LegacyTimes.areNeededFor(time, zone)) {
      return OffsetDateTime.ofInstant(
          Instant.EPOCH.plus(Duration.of(source.getLong(index), ChronoUnit.MICROS)), zone);
    }
    if (object instanceof Temporal time && LegacyTimes.areNeededFor(time, zone)) {
      return unusual(time);
    }
    if (object instanceof Double
        || object instanceof Float
        || object instanceof Boolean
        || object instanceof Temporal) {
      return driver.printsObjects() ? object : new Cell(object, text(), Form.PLAIN);
    }
    if (object instanceof Date || object instanceof Timestamp) {
      return readLegacy(object);
    }
    return readRare(object);
  }

  private @Nullable Object readLegacy(Object object) throws SQLException {
    if (!lacksJavaTime) {
      Class<? extends Temporal> type =
          object instanceof Date
              ? LocalDate.class
              : zoned ? OffsetDateTime.class : LocalDateTime.class;
      try {
        Object cell = readTime(type);
        timeType = type;
        return cell;
      } catch (SQLException e) {
        lacksJavaTime = true;
      }
    }
    String text = source.getString(index);
    return new Cell(object instanceof Date day ? day.toLocalDate() : wallClock(text), text, object);
  }

  /** The text is used, since the object has been moved into the JVM's zone. */
  private static Object wallClock(String text) {
    try {
      return LocalDateTime.parse(text.replace(' ', 'T'));
    } catch (DateTimeException e) {
      return text;
    }
  }

  private @Nullable Object readTime(Class<? extends Temporal> type) throws SQLException {
    Temporal time = source.getObject(index, type);
    if (time == null) {
      return absent();
    }
    if (LegacyTimes.areNeededFor(time, zone)) {
      return unusual(time);
    }
    // Printing a date that came in binary costs PostgreSQL's driver twice what reading it does.
    String text = driver.printsIsoDays() && time instanceof LocalDate ? null : text();
    return new Cell(time, text, driver.assumesUtc() ? Form.LEGACY_UTC : Form.LEGACY);
  }

  private Cell unusual(Temporal time) throws SQLException {
    return new Cell(time, source.getString(index), LegacyTimes.read(source, index, driver));
  }

  private @Nullable String text() throws SQLException {
    return driver.printsObjects() ? null : source.getString(index);
  }

  /** MariaDB's zero date is null to every getter but {@code getString}. */
  private @Nullable Object absent() throws SQLException {
    String text = text();
    return text == null ? null : new Cell(text, text, null);
  }

  private Cell readRare(Object object) throws SQLException {
    if (object instanceof Clob clob) {
      String text = source.getString(index);
      clob.free();
      return new Cell(text, null, Form.LOB);
    }
    String text = source.getString(index);
    if (object instanceof Blob blob) {
      return new Cell(bytes(blob), text, Form.LOB);
    }
    if (object instanceof SQLXML) {
      return new Cell(text, null, Form.XML);
    }
    if (object instanceof byte[] || object instanceof Number) {
      return new Cell(object, text, Form.PLAIN);
    }
    return new Cell(object instanceof Time ? timeOfDay(text) : text, text, detach(object));
  }

  /** A TIME may also be a length of time, such as 838:59:59, which no clock shows. */
  private static Object timeOfDay(String text) {
    try {
      int sign = Math.max(text.lastIndexOf('+'), text.lastIndexOf('-'));
      return sign <= 0
          ? LocalTime.parse(text)
          : OffsetTime.parse(text.length() - sign == "+00".length() ? text + ":00" : text);
    } catch (DateTimeException e) {
      return text;
    }
  }

  private static @Nullable Object detach(@Nullable Object object) throws SQLException {
    if (object instanceof Array array) {
      return new Composite(
          false, array.getBaseType(), array.getBaseTypeName(), elements(array), array.toString());
    }
    if (object instanceof Struct struct) {
      return new Composite(
          true, 0, struct.getSQLTypeName(), detachAll(struct.getAttributes()), struct.toString());
    }
    if (object instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        copy.put(detach(entry.getKey()), detach(entry.getValue()));
      }
      return copy;
    }
    if (object instanceof Clob clob) {
      return clob.getSubString(1, Math.toIntExact(clob.length()));
    }
    return object instanceof Blob blob ? bytes(blob) : object;
  }

  private static Object elements(Array array) throws SQLException {
    try {
      return detachAll(array.getArray());
    } catch (SQLException | RuntimeException e) {
      return Unreadable.of(e);
    }
  }

  /** An array of a narrower type, such as {@code Integer[]}, holds nothing that is attached. */
  private static Object detachAll(Object elements) throws SQLException {
    if (elements.getClass() != Object[].class) {
      return elements;
    }
    @Nullable Object[] copy = ((Object[]) elements).clone();
    for (int i = 0; i < copy.length; i++) {
      copy[i] = detach(copy[i]);
    }
    return copy;
  }

  private static byte[] bytes(Blob blob) throws SQLException {
    int length = Math.toIntExact(blob.length());
    return length == 0 ? new byte[0] : blob.getBytes(1, length);
  }

  /** Whether every driver prints the number alike, because none would use an exponent. */
  private static boolean printsPlainly(BigDecimal number) {
    return number.scale() >= 0 && (number.scale() <= 6 || number.precision() - number.scale() > -6);
  }
}
