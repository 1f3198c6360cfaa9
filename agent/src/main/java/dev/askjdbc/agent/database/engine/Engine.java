package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.catalog.RowRules;
import dev.askjdbc.agent.database.rows.ColumnInfo;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.guard.schema.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;

/** All that differs between engines. It keeps nothing of a connection's state. */
interface Engine {
  /** What a query costs its owner. */
  enum Billing {
    NONE,
    /** The time that it runs, which a LIMIT cuts short. */
    BY_TIME,
    /** The size of what it names, whatever its LIMIT. */
    BY_BYTES
  }

  /**
   * Who is connected, and to what. Asked once a call, so it is one cheap query that cannot fail in
   * a way that harms the caller's transaction.
   */
  DatabaseSession session(Connection caller) throws SQLException;

  /** The same, with the values of some {@linkplain RowRules#variables variables}. */
  default DatabaseSession session(Connection caller, Set<String> variables) throws SQLException {
    return session(caller);
  }

  /**
   * Whether a connection with an equal {@link #session} could take this one's place. It cannot in a
   * transaction, or on an engine that does not show a session's variables.
   */
  default boolean isReplaceable(Connection caller) throws SQLException {
    return false;
  }

  /**
   * The temporary tables and views of a replaceable connection, as far as the engine lists them.
   */
  default List<String> temporaryNames(Connection caller, DatabaseSession session)
      throws SQLException {
    return List.of();
  }

  /** Gives a second connection the caller's variables for this scope. An empty one is unset. */
  default void adoptVariables(ReadOnlyScope scope, Map<String, String> variables)
      throws SQLException {}

  /** Makes the scope as read-only as the engine allows, and registers how to undo that. */
  void enter(ReadOnlyScope scope) throws SQLException;

  /** Gives a reader's connection the caller's search path and time zone. */
  void adopt(ReadOnlyScope scope, DatabaseSession caller) throws SQLException;

  /**
   * Has days begin in a zone until the scope ends. An engine that keeps no zone does nothing.
   *
   * @param before the session's own zone, as the engine names it
   */
  default void useZone(ReadOnlyScope scope, ZoneId zone, String before) throws SQLException {}

  /** A text that changes whenever {@link #list} would, and costs less. */
  String stamp(ReadOnlyScope scope) throws SQLException;

  Listing list(ReadOnlyScope scope) throws SQLException;

  DatabaseError.Kind kind(SQLException error);

  /** What stands behind the guard, in a sentence. */
  String walls();

  /** About how many rows a query would handle; empty if the engine does not say. */
  default OptionalDouble estimate(ReadOnlyScope scope, String sql, List<Parameter> values)
      throws SQLException {
    return OptionalDouble.empty();
  }

  default Billing billing() {
    return Billing.NONE;
  }

  /** A table's size, on an engine that bills; empty if it is not known. */
  default OptionalLong bytes(ReadOnlyScope scope, TableName table) throws SQLException {
    return OptionalLong.empty();
  }

  /** A statement with a value bound to each {@code ?}. */
  default PreparedStatement prepare(Connection connection, String sql, List<Parameter> values)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    try {
      for (int i = 0; i < values.size(); i++) {
        bind(statement, i + 1, values.get(i));
      }
      return statement;
    } catch (SQLException e) {
      statement.close();
      throw e;
    }
  }

  /** Binds one value, in a form that the engine's driver takes. */
  default void bind(PreparedStatement statement, int index, Parameter value) throws SQLException {
    value.bind(statement, index);
  }

  /** The columns that a query would give. */
  default List<ColumnInfo> describe(ReadOnlyScope scope, String sql, List<Parameter> values)
      throws SQLException {
    return scope.describe(sql, values);
  }

  /** Sets up each statement that a scope prepares. */
  default void tune(PreparedStatement statement) throws SQLException {}

  /** Runs a query and keeps its rows, with only a bounded part of them in memory at a time. */
  default Rows fetch(ReadOnlyScope scope, RowRequest request) throws SQLException {
    return scope.fetch(request);
  }

  /** False if the name before a table's can only be a schema's, and never a catalog's. */
  default boolean reachesOtherCatalogs() {
    return true;
  }

  /** Whether it is worth sending queries {@linkplain #fetchTogether together}. */
  default boolean savesRoundTrips() {
    return false;
  }

  /**
   * Runs a query and some probes in one round trip. One that fails takes the others with it.
   *
   * @param patience the longest that each probe may run
   * @return the rows of those that could be fetched this way
   */
  default Map<RowRequest, Rows> fetchTogether(
      ReadOnlyScope scope, Optional<RowRequest> query, List<RowRequest> probes, Duration patience)
      throws SQLException {
    return Map.of();
  }

  /** The session and the {@link #stamp}, in one round trip if the engine can. */
  default StampedSession stampedSession(ReadOnlyScope scope, Set<String> variables)
      throws SQLException {
    return new StampedSession(session(scope.connection(), variables), stamp(scope));
  }

  /** What {@link #stampedSession} reads. */
  record StampedSession(DatabaseSession session, String stamp) {}

  /**
   * Whether some mode of the session would split a text into other tokens than the guard saw. Modes
   * stay as the caller set them, because outer SQL relies on them, so such a text is refused.
   */
  default boolean dependsOnMode(String sql) {
    return false;
  }

  /** Throws if the engine cut a result short and only warned of it. */
  default void requireWhole(Statement statement) throws SQLException {}

  /** Stops a running statement. Called on another thread. */
  default void cancel(Statement statement, ReadOnlyScope scope) throws SQLException {
    statement.cancel();
  }
}
