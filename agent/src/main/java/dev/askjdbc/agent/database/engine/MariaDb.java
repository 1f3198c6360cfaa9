package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.DatabaseSettings;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.catalog.RowRules;
import dev.askjdbc.agent.database.engine.DatabaseError.Kind;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;

/**
 * MariaDB and MySQL: a read-only session, because a read-only transaction still lets DDL through.
 * Neither can be imposed inside the caller's transaction, where a savepoint is all there is.
 */
final class MariaDb implements Engine {
  private static final int TRANSACTION_IN_PROGRESS = 1568;
  private static final String PLAIN_BACKSLASH = "NO_BACKSLASH_ESCAPES";

  /** The warnings for a cut GROUP_CONCAT, a text past max_allowed_packet and a cut recursion. */
  private static final Set<Integer> CUT_SHORT = Set.of(1260, 1301, 1931);

  private static final String TABLES =
      """
      SELECT table_schema, table_name, 0, table_comment, '', 0 FROM information_schema.tables
      WHERE %1$s AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')
      UNION ALL SELECT table_schema, table_name, 1, '', view_definition, 0
      FROM information_schema.views WHERE %1$s""";

  private static final String COLUMNS =
      """
      SELECT table_schema, table_name, column_name, %2$s, is_nullable = 'YES', column_comment,
        find_in_set('select', privileges) > 0, CASE data_type WHEN 'enum' THEN column_type END,
        coalesce(nullif(generation_expression, ''), column_default)
      FROM information_schema.columns WHERE %1$s ORDER BY ordinal_position""";

  /** MariaDB's JSON is a long text with a check. */
  private static final String TYPE_OR_JSON =
      """
      CASE WHEN data_type = 'longtext' AND (table_schema, table_name, column_name) IN (
        SELECT constraint_schema, table_name, constraint_name FROM information_schema.check_constraints
        WHERE %s AND check_clause LIKE 'json_valid(%%') THEN 'json' ELSE column_type END""";

  private static final String KEYS =
      """
      SELECT table_schema, table_name, CASE WHEN referenced_table_name IS NOT NULL THEN 'FOREIGN'
          WHEN constraint_name = 'PRIMARY' THEN 'PRIMARY' ELSE 'UNIQUE' END, constraint_name,
        column_name, referenced_table_schema, referenced_table_name, referenced_column_name
      FROM information_schema.key_column_usage WHERE %s ORDER BY constraint_name, ordinal_position""";

  private static final String FUNCTIONS =
      """
      SELECT routine_name, routine_definition FROM information_schema.routines
      WHERE routine_schema = database() AND routine_type = 'FUNCTION'""";

  private static final String STAMP =
      """
      SELECT sum(crc32(concat_ws(' ', table_schema, table_name, column_name, ordinal_position,
        column_type, column_key, is_nullable, column_comment, privileges,
        generation_expression, column_default)))
      FROM information_schema.columns WHERE %1$s
      UNION ALL SELECT sum(crc32(concat(table_name, table_comment))) FROM information_schema.tables WHERE %1$s
      UNION ALL SELECT sum(crc32(view_definition)) FROM information_schema.views WHERE %1$s""";

  /** A variable as an expression that keeps its bytes and its collation. */
  private static final String VARIABLE =
      """
      SELECT concat('CONVERT(x''', hex(CAST(@%1$s AS BINARY)), ''' USING ', charset(@%1$s),
        ') COLLATE `', collation(@%1$s), '`')""";

  private final boolean mySql;
  private final boolean namesDatabases;
  private final String readOnly;

  MariaDb(DatabaseMetaData metaData, Settings settings) throws SQLException {
    mySql = !metaData.getDatabaseProductVersion().contains("MariaDB");
    namesDatabases = String.join("", settings.get(DatabaseSettings.TABLES)).contains(".");
    readOnly = mySql ? "transaction_read_only" : "tx_read_only";
  }

  @Override
  public DatabaseSession session(Connection caller) throws SQLException {
    TextRow row =
        TextRow.first(caller, "SELECT database(), current_user(), current_role(), @@time_zone");
    return new DatabaseSession(
        DatabaseSession.address(caller),
        DatabaseSession.Storage.LASTING,
        row.text(2),
        row.text(3),
        row.text(1).isEmpty() ? List.of() : List.of(row.text(1)),
        row.text(1),
        row.text(4));
  }

  @Override
  public DatabaseSession session(Connection caller, Set<String> variables) throws SQLException {
    Set<String> names = new TreeSet<>(variables);
    if (names.remove(RowRules.ANY)) {
      String set =
          mySql
              ? "performance_schema.user_variables_by_thread WHERE thread_id = ps_current_thread_id()"
              : "information_schema.user_variables";
      TextRow.all(caller, "SELECT lower(variable_name) FROM " + set)
          .forEach(row -> names.add(row.text(1)));
    }
    Map<String, String> values = new HashMap<>();
    for (String name : names) {
      values.put(
          name, TextRow.first(caller, VARIABLE.formatted(Dialect.MARIADB.quote(name))).text(1));
    }
    return session(caller).with(values, variables);
  }

  @Override
  public void adoptVariables(ReadOnlyScope scope, Map<String, String> variables)
      throws SQLException {
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      String set = "SET @" + Dialect.MARIADB.quote(variable.getKey()) + " = ";
      scope.onClose(() -> scope.execute(set + "NULL"));
      scope.execute(set + (variable.getValue().isEmpty() ? "NULL" : variable.getValue()));
    }
  }

  @Override
  public boolean isReplaceable(Connection caller) throws SQLException {
    return caller.getAutoCommit()
        && !(mySql
            ? refusesNewMode(caller)
            : TextRow.first(caller, "SELECT @@in_transaction").flag(1));
  }

  @Override
  public void enter(ReadOnlyScope scope) throws SQLException {
    TextRow state =
        TextRow.first(
            scope.connection(),
            "SELECT @@autocommit + 0, @@%s + 0, @@sql_mode, %s"
                .formatted(readOnly, mySql ? "NULL" : "@@in_transaction"));
    if (mySql ? refusesNewMode(scope.connection()) : state.flag(4)) {
      scope.savepoint();
    } else {
      String set = "SET SESSION autocommit = %s, SESSION " + readOnly + " = %s";
      scope.execute(set.formatted(0, 1));
      scope.onClose(
          () -> {
            scope.execute("ROLLBACK AND NO CHAIN NO RELEASE");
            scope.execute(set.formatted(state.text(1), state.text(2)));
          });
    }
    String mode = state.text(3);
    if (mode.contains(PLAIN_BACKSLASH)) {
      scope.execute("SET SESSION sql_mode = '" + mode.replace(PLAIN_BACKSLASH, "") + "'");
      scope.onClose(() -> scope.execute("SET SESSION sql_mode = '" + mode + "'"));
    }
  }

  /** A server knows zones by name only if its time zone tables were loaded. */
  @Override
  public void useZone(ReadOnlyScope scope, ZoneId zone, String before) throws SQLException {
    String name = ZoneNames.of(zone);
    if (!scope
        .rows("SELECT CONVERT_TZ('2000-01-01', '+00:00', ?) IS NOT NULL", name)
        .get(0)
        .flag(1)) {
      name = ZoneNames.of(zone.getRules().getOffset(Instant.now()));
      scope.fallShortOfZone(
          "The server does not know ask.zone by name, so today's offset was used, and TIMESTAMP values from before a change of the clocks are an hour out. Load the server's time zone tables.");
    }
    scope.set(
        "SET SESSION time_zone = ", Dialect.MARIADB.literal(name), Dialect.MARIADB.literal(before));
  }

  @Override
  public void adopt(ReadOnlyScope scope, DatabaseSession caller) throws SQLException {
    if (!caller.pathSetting().isEmpty()) {
      scope.execute("USE " + Dialect.MARIADB.quote(caller.pathSetting()));
    }
    scope.execute("SET SESSION time_zone = " + Dialect.MARIADB.literal(caller.timeZone()));
  }

  @Override
  public String stamp(ReadOnlyScope scope) throws SQLException {
    return scope.digest(STAMP.formatted(databases(scope))) + scope.digest(FUNCTIONS);
  }

  @Override
  public Listing list(ReadOnlyScope scope) throws SQLException {
    String where = databases(scope);
    String type =
        mySql
            ? "column_type"
            : TYPE_OR_JSON.formatted(where.replace("table_schema", "constraint_schema"));
    return new CatalogQueries(
            TABLES.formatted(where),
            COLUMNS.formatted(where, type),
            KEYS.formatted(where),
            FUNCTIONS)
        .read(scope, Dialect.MARIADB);
  }

  /** Within one SELECT, each table is read once for every row of those before it. */
  @Override
  public OptionalDouble estimate(ReadOnlyScope scope, String sql, List<Parameter> values)
      throws SQLException {
    return scope.query(
        "EXPLAIN " + sql,
        values,
        plan -> {
          Map<Long, Double> selects = new HashMap<>();
          while (plan.next()) {
            selects.merge(plan.getLong("id"), Math.max(1, plan.getDouble("rows")), (a, b) -> a * b);
          }
          return selects.values().stream().mapToDouble(rows -> rows).max();
        });
  }

  /** One mode reads {@code [x]} as a name, and ANSI_QUOTES a quoted backslash as plain text. */
  @Override
  public boolean dependsOnMode(String sql) {
    return (sql.contains("[") || sql.contains("\\"))
        && Lexer.tokens(sql, Dialect.MARIADB).stream()
            .anyMatch(
                token ->
                    token.is("[")
                        || (token.text().startsWith("\"") && token.text().contains("\\")));
  }

  @Override
  public void requireWhole(Statement statement) throws SQLException {
    for (SQLWarning w = statement.getWarnings(); w != null; w = w.getNextWarning()) {
      if (CUT_SHORT.contains(w.getErrorCode())) {
        throw new SQLException(w.getMessage(), Failure.LIMIT.sqlState(), w.getErrorCode());
      }
    }
  }

  @Override
  public Kind kind(SQLException error) {
    return switch (error.getErrorCode()) {
      case 1146, 1054, 1049, 1109, 1356 -> Kind.UNKNOWN_NAME;
      case 1305, 1582, 1630 -> Kind.UNKNOWN_FUNCTION;
      case 1052, 1060, 1066 -> Kind.AMBIGUOUS;
      case 1055, 1056, 1111, 1140 -> Kind.GROUPING;
      case 1241, 1267, 4078 -> Kind.TYPE;
      case 1044, 1142, 1143, 1227, 1370 -> Kind.PERMISSION;
      case 1317, 1969, 3024 -> Kind.TIMEOUT;
      default -> DatabaseErrors.byState(error);
    };
  }

  @Override
  public String walls() {
    return "a read-only session, always rolled back; inside an open transaction, only a savepoint";
  }

  /** A server's other databases are seldom related, so they show only when ask.tables names one. */
  private String databases(ReadOnlyScope scope) throws SQLException {
    return namesDatabases || session(scope.connection()).searchPath().isEmpty()
        ? "table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')"
        : "table_schema = database()";
  }

  /**
   * MySQL has no variable that tells of an open transaction. But inside one it refuses to set the
   * next transaction's mode, even to the mode that it would have had.
   */
  private static boolean refusesNewMode(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET @@transaction_read_only = @@SESSION.transaction_read_only");
      return false;
    } catch (SQLException e) {
      if (e.getErrorCode() == TRANSACTION_IN_PROGRESS) {
        return true;
      }
      throw e;
    }
  }
}
