package dev.askjdbc.agent.database.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.engine.DatabaseError.Kind;
import dev.askjdbc.agent.database.engine.DatabaseSession.Storage;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import java.io.File;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * DuckDB: a read-only transaction. It has no savepoints, and any error aborts a transaction, so
 * while the caller has one open the work moves to a second connection to the same database.
 */
final class DuckDb implements Engine {
  static final String CONNECTION_TYPE = "org.duckdb.DuckDBConnection";

  private static final String SESSION =
      "SELECT current_database(), current_setting('search_path'), current_setting('TimeZone'), current_schemas(false)";

  /** Another database's {@code main} schema goes by that database's name, as it can in SQL. */
  private static final String SCHEMA =
      "CASE database_name WHEN current_database() THEN schema_name ELSE database_name END";

  private static final String VISIBLE =
      "NOT internal AND (database_name = current_database() OR schema_name = 'main')";

  private static final String TABLES =
      """
      SELECT %1$s, table_name, false, comment, '', temporary FROM duckdb_tables() WHERE %2$s
      UNION ALL SELECT %1$s, view_name, true, comment, sql, temporary FROM duckdb_views() WHERE %2$s"""
          .formatted(SCHEMA, VISIBLE);

  private static final String COLUMNS =
      """
      SELECT %s, table_name, column_name, data_type, is_nullable, comment, true,
        CASE WHEN data_type LIKE 'ENUM(%%)' THEN data_type END, column_default
      FROM duckdb_columns() WHERE %s ORDER BY table_oid, column_index"""
          .formatted(SCHEMA, VISIBLE);

  private static final String KEYS =
      """
      SELECT s, table_name, split_part(constraint_type, ' ', 1), constraint_index, own[i],
        s, referenced_table, referenced_column_names[i]
      FROM (SELECT %s AS s, *, constraint_column_names AS own,
          generate_subscripts(constraint_column_names, 1) AS i FROM duckdb_constraints()
        WHERE constraint_type IN ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')
          AND (database_name = current_database() OR schema_name = 'main'))
      ORDER BY table_oid, constraint_index, i"""
          .formatted(SCHEMA);

  /** Too slow to be part of the stamp, so a new macro is only seen with the next catalog. */
  private static final String FUNCTIONS =
      "SELECT function_name, macro_definition FROM duckdb_functions() WHERE NOT internal";

  private static final String VARIABLES =
      "SELECT lower(name), 'CAST(''' || replace(value, '''', '''''') || ''' AS ' || type || ')' FROM duckdb_variables()";

  /** The names under which a temporary table or view stands in for a lasting one. */
  private static final String SHADOWED =
      """
      SELECT lower(name) FROM (SELECT table_name AS name, temporary FROM duckdb_tables()
        UNION ALL SELECT view_name, temporary FROM duckdb_views() WHERE NOT internal)
      GROUP BY 1 HAVING count(DISTINCT temporary) = 2""";

  private static final String STAMP =
      """
      SELECT sum(h) FROM (
        SELECT hash(database_name, sql, comment) AS h FROM duckdb_tables()
        UNION ALL SELECT hash(database_name, sql, comment) FROM duckdb_views() WHERE NOT internal
        UNION ALL SELECT hash(table_name, column_name, comment) FROM duckdb_columns()
          WHERE comment IS NOT NULL)""";

  private static final List<Map.Entry<String, Kind>> ERRORS =
      List.of(
          Map.entry("Parser Error", Kind.SYNTAX),
          Map.entry("Conversion Error", Kind.TYPE),
          Map.entry("Permission Error", Kind.PERMISSION),
          Map.entry("INTERRUPT Error", Kind.TIMEOUT),
          Map.entry("Cannot write to database", Kind.WRITE),
          Map.entry("read-only mode", Kind.WRITE),
          Map.entry("transaction is aborted", Kind.CONNECTION),
          Map.entry("Connection was closed", Kind.CONNECTION),
          Map.entry("FATAL Error", Kind.CONNECTION),
          Map.entry("Function with name", Kind.UNKNOWN_FUNCTION),
          Map.entry("Table with name", Kind.UNKNOWN_NAME),
          Map.entry("Referenced ", Kind.UNKNOWN_NAME),
          Map.entry("does not have a column named", Kind.UNKNOWN_NAME),
          Map.entry("Ambiguous reference", Kind.AMBIGUOUS),
          Map.entry("GROUP BY", Kind.GROUPING),
          Map.entry("cannot contain aggregates", Kind.GROUPING),
          Map.entry("cannot be nested", Kind.GROUPING),
          Map.entry("No function matches", Kind.TYPE),
          Map.entry("explicit cast", Kind.TYPE),
          Map.entry("by zero", Kind.DIVISION_BY_ZERO));

  /** In a profile of a repeated ASK of 12 ms, this took about 1 ms, as did the whole scope. */
  @Override
  public DatabaseSession session(Connection caller) throws SQLException {
    try (PreparedStatement statement = caller.prepareStatement(SESSION);
        ResultSet row = statement.executeQuery()) {
      row.next();
      return session(caller, row);
    }
  }

  /** The list of schemas is read as an array, since joining it in SQL costs half as much again. */
  private static DatabaseSession session(Connection caller, ResultSet row) throws SQLException {
    String file =
        DatabaseSession.address(caller).replaceFirst("^jdbc:duckdb:", "").split(";", 2)[0];
    String memory = file.strip().replaceFirst("^:?memory:", "");
    Storage storage =
        memory.isEmpty()
            ? Storage.PRIVATE_MEMORY
            : memory.equals(file.strip()) ? Storage.LASTING : Storage.NAMED_MEMORY;
    List<String> path = new ArrayList<>(List.of("temp"));
    Stream.of((Object[]) row.getArray(4).getArray()).map(String::valueOf).forEach(path::add);
    path.add("main");
    return new DatabaseSession(
        (storage == Storage.LASTING ? new File(file).getAbsolutePath() : file)
            + " "
            + row.getString(1),
        storage,
        "",
        "",
        path.stream().distinct().toList(),
        Objects.toString(row.getString(2), ""),
        Objects.toString(row.getString(3), ""));
  }

  @Override
  public DatabaseSession session(Connection caller, Set<String> variables) throws SQLException {
    return session(caller).with(TextRow.pairs(TextRow.all(caller, VARIABLES)), variables);
  }

  @Override
  public void adoptVariables(ReadOnlyScope scope, Map<String, String> variables)
      throws SQLException {
    // An aborted transaction refuses every command, so a reader is cleared before use and not
    // after.
    Map<String, String> values = new HashMap<>();
    scope.rows(VARIABLES).forEach(row -> values.put(row.text(1), ""));
    values.putAll(variables);
    for (Map.Entry<String, String> variable : values.entrySet()) {
      String value = variable.getValue().isEmpty() ? "NULL" : variable.getValue();
      scope.execute("SET VARIABLE " + Dialect.DUCKDB.quote(variable.getKey()) + " = " + value);
    }
  }

  /** A second connection would read the lasting table where the caller reads a temporary one. */
  @Override
  public Rows fetch(ReadOnlyScope scope, RowRequest request) throws SQLException {
    for (String name : scope.leftBehind()) {
      if (Lexer.tokens(request.sql(), Dialect.DUCKDB).stream()
          .anyMatch(token -> token.isName() && token.value().equalsIgnoreCase(name))) {
        throw Failure.BAD_INPUT.because(
            "Your temporary %s cannot be read while a transaction is open, and the lasting table of that name has other rows. Commit, and ask with auto-commit on."
                .formatted(name));
      }
    }
    return Engine.super.fetch(scope, request);
  }

  @Override
  public boolean isReplaceable(Connection caller) throws SQLException {
    return caller.getAutoCommit() && !isInTransaction(caller);
  }

  @Override
  public List<String> temporaryNames(Connection caller, DatabaseSession session)
      throws SQLException {
    return TextRow.firstColumn(
        caller, "SELECT table_name FROM information_schema.tables WHERE table_catalog = 'temp'");
  }

  @Override
  public void enter(ReadOnlyScope scope) throws SQLException {
    Connection caller = scope.connection();
    if (!caller.getAutoCommit() || isInTransaction(caller)) {
      DatabaseSession session = session(caller);
      TextRow.all(caller, SHADOWED).forEach(row -> scope.leftBehind().add(row.text(1)));
      scope.moveTo(duplicate(caller));
      scope.connection().setAutoCommit(true);
      adopt(scope, session);
    }
    Connection chosen = scope.connection();
    KeptStatements.with(chosen, "BEGIN TRANSACTION READ ONLY", PreparedStatement::execute);
    scope.onClose(() -> KeptStatements.with(chosen, "ROLLBACK", PreparedStatement::execute));
  }

  /**
   * Sets only what differs, since a locked configuration refuses even a SET that changes nothing.
   */
  @Override
  public void useZone(ReadOnlyScope scope, ZoneId zone, String before) throws SQLException {
    String name =
        zone.normalized() instanceof ZoneOffset offset
            ? "GMT" + ZoneNames.of(offset)
            : zone.getId();
    scope.set(
        "SET SESSION TimeZone = ", Dialect.DUCKDB.literal(name), Dialect.DUCKDB.literal(before));
  }

  @Override
  public void adopt(ReadOnlyScope scope, DatabaseSession caller) throws SQLException {
    DatabaseSession own = session(scope.connection());
    if (!own.pathSetting().equals(caller.pathSetting())) {
      scope.execute("SET search_path = " + Dialect.DUCKDB.literal(caller.pathSetting()));
    }
    if (!own.timeZone().equals(caller.timeZone())) {
      scope.execute("SET TimeZone = " + Dialect.DUCKDB.literal(caller.timeZone()));
    }
  }

  @Override
  public String stamp(ReadOnlyScope scope) throws SQLException {
    return scope.digest(STAMP);
  }

  @Override
  public Listing list(ReadOnlyScope scope) throws SQLException {
    return new CatalogQueries(TABLES, COLUMNS, KEYS, FUNCTIONS).read(scope, Dialect.DUCKDB);
  }

  @Override
  public OptionalDouble estimate(ReadOnlyScope scope, String sql, List<Parameter> values)
      throws SQLException {
    return OptionalDouble.of(Work.of(ExplainPlans.explain(scope, sql, values).path(0)).handled());
  }

  @Override
  public Kind kind(SQLException error) {
    return DatabaseErrors.byText(error, ERRORS);
  }

  @Override
  public String walls() {
    return "a read-only transaction, always rolled back; only the guard keeps files from being read";
  }

  /**
   * A raw BEGIN leaves auto-commit on, but then two runs share one transaction. The driver's native
   * flag would be cheaper, but in some builds it always says that none is open.
   */
  private static boolean isInTransaction(Connection connection) throws SQLException {
    return KeptStatements.with(
        connection,
        "SELECT txid_current()",
        statement -> {
          long first = transactionId(statement);
          return first == transactionId(statement);
        });
  }

  private static long transactionId(PreparedStatement statement) throws SQLException {
    try (ResultSet row = statement.executeQuery()) {
      row.next();
      return row.getLong(1);
    }
  }

  private static Connection duplicate(Connection connection) throws SQLException {
    VendorApi.Api api =
        VendorApi.api(connection, CONNECTION_TYPE)
            .orElseThrow(
                () ->
                    Failure.BAD_INPUT.because(
                        "This DuckDB connection does not unwrap, so an ASK would put its open transaction at risk. Commit first, or set ask.reader.url."));
    return (Connection) api.call("duplicate").orElseThrow();
  }

  /** The rows that a step of a plan gives, and the most that it or any step beneath it handles. */
  private record Work(double rows, double handled) {
    /** These compare every pair of rows, and their own estimates do not show it. */
    private static final Pattern PAIRWISE = Pattern.compile("CROSS_PRODUCT|NESTED_LOOP|BLOCKWISE");

    static Work of(JsonNode step) {
      List<Work> inputs = step.path("children").valueStream().map(Work::of).toList();
      double read =
          PAIRWISE.matcher(step.path("name").asText()).lookingAt()
              ? inputs.stream().mapToDouble(Work::rows).reduce(1, (a, b) -> a * b)
              : inputs.stream().mapToDouble(Work::rows).max().orElse(0);
      boolean oneRow = step.path("name").asText().startsWith("UNGROUPED_AGGREGATE");
      double rows =
          step.path("extra_info").path("Estimated Cardinality").asDouble(oneRow ? 1 : read);
      double beneath = inputs.stream().mapToDouble(Work::handled).max().orElse(0);
      return new Work(rows, Math.max(Math.max(rows, read), beneath));
    }
  }
}
