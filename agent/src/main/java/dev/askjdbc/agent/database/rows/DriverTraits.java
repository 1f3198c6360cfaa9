package dev.askjdbc.agent.database.rows;

import java.sql.ResultSet;
import java.util.Map;

/**
 * How a driver's getters behave where JDBC leaves it a choice.
 *
 * @param printsObjects its {@code getString} is the object's {@code toString}, so need not be kept
 * @param printsIsoDays its {@code getString} of a date is ISO text, so need not be kept
 * @param rounds its {@code getInt} rounds a fraction, where others drop it
 * @param assumesUtc it reads a timestamp without a zone as an instant in UTC, not the JVM's zone
 * @param mergesRepeatedHours its objects put both of the hours that a zone repeats at one offset,
 *     and only {@code getLong} gives the stored instant, in microseconds
 */
record DriverTraits(
    boolean printsObjects,
    boolean printsIsoDays,
    boolean rounds,
    boolean assumesUtc,
    boolean mergesRepeatedHours) {
  private static final DriverTraits USUAL = new DriverTraits(false, false, false, false, false);
  private static final Map<String, DriverTraits> BY_PACKAGE =
      Map.of(
          "org.duckdb", new DriverTraits(true, false, false, false, true),
          "org.h2.jdbc", new DriverTraits(false, false, true, false, false),
          "org.postgresql.jdbc", new DriverTraits(false, true, false, true, false));

  static DriverTraits of(ResultSet source) {
    return BY_PACKAGE.getOrDefault(source.getClass().getPackageName(), USUAL);
  }
}
