package dev.askjdbc.agent.database.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.text.Json;
import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.engine.DatabaseError.Kind;
import dev.askjdbc.agent.database.rows.ColumnInfo;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.guard.dialect.Dialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** PostgreSQL: a read-only transaction, or a read-only savepoint inside the caller's. */
final class PostgreSql implements Engine {
  private static final String CONNECTION_TYPE = "org.postgresql.core.BaseConnection";
  private static final String NO_TRANSACTION = "25P01";

  /** The planner's default {@code cpu_tuple_cost}. */
  private static final double COST_PER_ROW = 0.01;

  /** The server's own limit, for when a cancel cannot reach it, comes a little after ours. */
  private static final Duration BACKSTOP = Duration.ofSeconds(1);

  private static final long MOST_ROWS_AT_ONCE = 20_000;
  private static final long MOST_BYTES_AT_ONCE = 32 << 20;
  private static final long MOST_BYTES_OF_PROBE = 1 << 20;

  /**
   * OFFSET 0 keeps the lateral subquery whole, so the join is a loop that keeps the rows' order.
   */
  private static final String NARROW_ROWS =
      """
      SELECT narrow.* FROM (%s
      ) answer LEFT JOIN LATERAL (SELECT answer.*
        WHERE pg_catalog.octet_length(ROW(answer.*)::text) <= %s OFFSET 0) narrow ON true""";

  private static final String SESSION =
      """
      SELECT current_database(), session_user, current_user, current_setting('TimeZone'),
        (SELECT string_agg(quote_literal(s), ',') FROM unnest(current_schemas(true)) s),
        (SELECT string_agg(quote_ident(s), ',') FROM unnest(current_schemas(false)) s),
        CASE WHEN txid_current_if_assigned() IS NULL
          AND current_setting('transaction_isolation') = 'read committed' THEN txid_current_snapshot() END,
        current_setting('statement_timeout') = '0'""";

  /**
   * Any later commit changes such a snapshot. Others can hide one, as a standby lists no writers.
   */
  private static final Pattern SETTLED_SNAPSHOT = Pattern.compile("(\\d+):\\1:");

  private static final Pattern SETTING_NAME =
      Pattern.compile("[a-z_][\\w$]*+(\\.[a-z_][\\w$]*+)++|application_name");

  private static final String ADOPT_SETTINGS =
      """
      SELECT set_config(key, value, true) FROM json_each_text(?::json)
      WHERE current_setting(key, true) IS DISTINCT FROM value""";

  /**
   * It must come first, in these words. With {@code autosave}, the driver wraps any other text in a
   * savepoint, whose release would make the transaction writable again.
   */
  private static final String READ_ONLY = "SET LOCAL transaction_read_only = on";

  /** Strings are read as the guard read them. */
  private static final String STANDARD_STRINGS = "SET LOCAL standard_conforming_strings = on";

  /** An administrator's tighter limit is kept. */
  private static final String TIME_LIMIT =
      """
      SELECT set_config('statement_timeout', least(?::int, nullif(1000 * extract(epoch FROM
        current_setting('statement_timeout')::interval), 0))::int::text, true)""";

  @Override
  public DatabaseSession session(Connection caller) throws SQLException {
    return session(caller, Set.of());
  }

  @Override
  public DatabaseSession session(Connection caller, Set<String> variables) throws SQLException {
    String sql = sessionQuery(variables);
    try (ReadOnlyScope scope = new ReadOnlyScope(this, caller, Deadline.after(BACKSTOP));
        PreparedStatement statement =
            // Without auto-commit the query begins a transaction that the caller never asked for.
            caller.prepareStatement(
                !caller.getAutoCommit() && isIdle(scope) ? sql + "; ROLLBACK" : sql)) {
      statement.execute();
      return session(caller, TextRow.all(statement.getResultSet()).get(0), variables);
    }
  }

  @Override
  public StampedSession stampedSession(ReadOnlyScope scope, Set<String> variables)
      throws SQLException {
    List<TextRow> rows = firstRows(scope, sessionQuery(variables), PostgreSqlCatalog.STAMP);
    return new StampedSession(
        session(scope.connection(), rows.get(0), variables),
        ReadOnlyScope.digest(rows.subList(1, 2)));
  }

  /** PostgreSQL lists no setting that an application made up, so each is asked for by name. */
  private static String sessionQuery(Set<String> variables) {
    return settingNames(variables).stream()
        .map(name -> ", current_setting(" + Dialect.POSTGRESQL.literal(name) + ", true)")
        .collect(Collectors.joining("", SESSION, ""));
  }

  private static List<String> settingNames(Set<String> variables) {
    return variables.stream().filter(SETTING_NAME.asMatchPredicate()).sorted().toList();
  }

  private static DatabaseSession session(Connection caller, TextRow row, Set<String> variables)
      throws SQLException {
    List<String> names = settingNames(variables);
    List<String> path =
        row.literals(5, Dialect.POSTGRESQL).stream()
            .map(schema -> schema.startsWith("pg_temp_") ? "pg_temp" : schema)
            .filter(schema -> !schema.equals("pg_catalog"))
            .toList();
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      values.put(names.get(i), row.text(9 + i));
    }
    return new DatabaseSession(
            DatabaseSession.address(caller) + " " + row.text(1),
            DatabaseSession.Storage.LASTING,
            row.text(2),
            row.text(3),
            path,
            row.text(6),
            row.text(4))
        .with(values, variables)
        .with(
            new DatabaseSession.Hints(
                SETTLED_SNAPSHOT.matcher(row.text(7)).matches() ? row.text(7) : "", row.flag(8)));
  }

  @Override
  public boolean isReplaceable(Connection caller) throws SQLException {
    try (ReadOnlyScope scope = new ReadOnlyScope(this, caller, Deadline.after(BACKSTOP))) {
      return caller.getAutoCommit() && isIdle(scope);
    }
  }

  @Override
  public List<String> temporaryNames(Connection caller, DatabaseSession session)
      throws SQLException {
    return session.searchPath().contains("pg_temp")
        ? TextRow.firstColumn(
            caller,
            "SELECT relname FROM pg_catalog.pg_class WHERE relnamespace = pg_my_temp_schema()")
        : List.of();
  }

  @Override
  public void enter(ReadOnlyScope scope) throws SQLException {
    if (isIdle(scope)) {
      scope.begin();
    } else {
      // These travel alone. A cancel that struck either would abort the caller's transaction.
      scope.nest();
      scope.execute("SAVEPOINT askjdbc");
      scope.onClose(
          () -> scope.execute("ROLLBACK TO SAVEPOINT askjdbc; RELEASE SAVEPOINT askjdbc"));
    }
    scope.beforeNext(READ_ONLY);
    scope.beforeNext(STANDARD_STRINGS);
    // Whole seconds keep the text the same, since the driver caches each text that it has seen.
    String limit =
        millis(Duration.ofSeconds(scope.deadline().remaining().toSeconds() + 1).plus(BACKSTOP));
    if (scope.isUnlimited()) {
      // Planning TIME_LIMIT costs the server as much as all the rest of the set-up.
      scope.beforeNext("SET LOCAL statement_timeout = " + limit);
    } else {
      scope.beforeNext(TIME_LIMIT, limit);
    }
  }

  /** PostgreSQL reads an offset in a zone's name as hours west of Greenwich, as POSIX does. */
  @Override
  public void useZone(ReadOnlyScope scope, ZoneId zone, String before) throws SQLException {
    scope.beforeNext(
        "SET LOCAL TIME ZONE "
            + (zone.normalized() instanceof ZoneOffset offset
                ? "INTERVAL '%s seconds'".formatted(offset.getTotalSeconds())
                : Dialect.POSTGRESQL.literal(zone.getId())));
  }

  @Override
  public void adopt(ReadOnlyScope scope, DatabaseSession caller) throws SQLException {
    scope.beforeNext(
        """
        SELECT set_config('search_path', ?, true), set_config('TimeZone', ?, true),
          CASE WHEN session_user = ? THEN set_config('role', ?, true) END""",
        caller.pathSetting(),
        caller.timeZone(),
        caller.user(),
        caller.role());
  }

  @Override
  public void adoptVariables(ReadOnlyScope scope, Map<String, String> variables)
      throws SQLException {
    Map<String, String> settings = new HashMap<>(variables);
    settings.keySet().removeIf(SETTING_NAME.asMatchPredicate().negate());
    scope.beforeNext(ADOPT_SETTINGS, Json.write(settings));
  }

  @Override
  public String stamp(ReadOnlyScope scope) throws SQLException {
    return ReadOnlyScope.digest(firstRows(scope, PostgreSqlCatalog.STAMP));
  }

  @Override
  public Listing list(ReadOnlyScope scope) throws SQLException {
    return PostgreSqlCatalog.list(scope, Dialect.POSTGRESQL);
  }

  @Override
  public OptionalDouble estimate(ReadOnlyScope scope, String sql, List<Parameter> values)
      throws SQLException {
    RowRequest explain = new RowRequest(ExplainPlans.EXPLAIN + sql, values, 0, false, 0);
    String text = TextRow.of(scope.fetchTogether(List.of(explain)).get(0)).text(1);
    JsonNode plan = ExplainPlans.parse(text).path(0).path("Plan");
    return OptionalDouble.of(plan.path("Total Cost").asDouble() / COST_PER_ROW);
  }

  /**
   * PostgreSQL runs no query in parallel whose rows are fetched in batches. So a result of limited
   * length is first fetched in one piece, with any row that is too wide for that blanked by the
   * server. Only if a blank row arrives is the query run again, in batches.
   */
  @Override
  public Rows fetch(ReadOnlyScope scope, RowRequest request) throws SQLException {
    Rows rows = fetchTogether(scope, Optional.of(request), List.of(), Duration.ZERO).get(request);
    return rows != null ? rows : scope.fetch(request);
  }

  /** The simple protocol cannot describe a query, so there it is run for no rows. */
  @Override
  public List<ColumnInfo> describe(ReadOnlyScope scope, String sql, List<Parameter> values)
      throws SQLException {
    Optional<VendorApi.Api> api = VendorApi.api(scope.connection(), CONNECTION_TYPE);
    if (api.isEmpty()
        || !api.get().call("getPreferQueryMode").orElseThrow().toString().equals("SIMPLE")) {
      return scope.describe(sql, values);
    }
    String empty =
        "SELECT * FROM (%s\n) answer LIMIT 0"
            .formatted(StatementText.withoutTerminator(sql, Dialect.POSTGRESQL));
    return scope.query(empty, values, results -> ColumnInfo.of(results.getMetaData()));
  }

  @Override
  public boolean reachesOtherCatalogs() {
    return false;
  }

  @Override
  public boolean savesRoundTrips() {
    return true;
  }

  @Override
  public Map<RowRequest, Rows> fetchTogether(
      ReadOnlyScope scope, Optional<RowRequest> query, List<RowRequest> probes, Duration patience)
      throws SQLException {
    Map<RowRequest, RowRequest> sent = new LinkedHashMap<>();
    query.filter(PostgreSql::isShort).ifPresent(it -> sent.put(it, narrow(it, MOST_BYTES_AT_ONCE)));
    RowRequest timeLimit = RowRequest.ofTexts(TIME_LIMIT, millis(patience));
    for (RowRequest probe : probes) {
      if (isShort(probe)) {
        sent.putIfAbsent(timeLimit, timeLimit);
        sent.putIfAbsent(probe, narrow(probe, MOST_BYTES_OF_PROBE));
      }
    }
    Map<RowRequest, Rows> whole = new HashMap<>();
    if (!sent.isEmpty()) {
      Iterator<RowRequest> asked = sent.keySet().iterator();
      for (Rows rows : scope.fetchTogether(List.copyOf(sent.values()))) {
        RowRequest request = asked.next();
        if (request.equals(timeLimit) || hasBlankRow(rows)) {
          rows.close();
        } else {
          whole.put(request, rows);
        }
      }
    }
    return whole;
  }

  private static boolean isShort(RowRequest request) {
    long limit = request.limit();
    return request.capped() && request.fetchSize() == 0 && limit > 0 && limit <= MOST_ROWS_AT_ONCE;
  }

  private static RowRequest narrow(RowRequest request, long bytes) {
    return request.withSql(NARROW_ROWS.formatted(request.sql(), bytes / (request.limit() + 1)));
  }

  private static boolean hasBlankRow(Rows rows) {
    return LongStream.range(0, rows.size())
        .anyMatch(i -> Stream.of(rows.stored(i)).allMatch(Objects::isNull));
  }

  private static List<TextRow> firstRows(ReadOnlyScope scope, String... queries)
      throws SQLException {
    List<RowRequest> requests = Stream.of(queries).map(RowRequest::ofTexts).toList();
    return scope.fetchTogether(requests).stream().map(TextRow::of).toList();
  }

  private static String millis(Duration time) {
    return String.valueOf(Math.min(time.toMillis(), Integer.MAX_VALUE));
  }

  /** A statement kept on the server fails with 0A000 after a schema change, and pools evict. */
  @Override
  public void tune(PreparedStatement statement) throws SQLException {
    Optional<VendorApi.Api> api = VendorApi.api(statement, "org.postgresql.PGStatement");
    if (api.isPresent()) {
      api.get().call("setPrepareThreshold", 0);
    }
  }

  /** {@code Statement.cancel} does nothing while a later batch of rows is being fetched. */
  @Override
  public void cancel(Statement statement, ReadOnlyScope scope) throws SQLException {
    Optional<VendorApi.Api> api = VendorApi.api(scope.connection(), CONNECTION_TYPE);
    if (api.isPresent()) {
      api.get().call("cancelQuery");
    } else {
      statement.cancel();
    }
  }

  @Override
  public Kind kind(SQLException error) {
    boolean ofFunction = String.valueOf(error.getMessage()).contains("ERROR: function ");
    return switch (String.valueOf(error.getSQLState())) {
      case "42P01", "42703", "3F000" -> Kind.UNKNOWN_NAME;
      case "42883" -> ofFunction ? Kind.UNKNOWN_FUNCTION : Kind.TYPE;
      case "42702", "42P09", "42712" -> Kind.AMBIGUOUS;
      case "42804", "42846", "42725", "42P18", "42704" -> Kind.TYPE;
      case "42803", "42P20", "42P10" -> Kind.GROUPING;
      case "25P02", "57P01", "57P02", "57P03" -> Kind.CONNECTION;
      default -> DatabaseErrors.byState(error);
    };
  }

  @Override
  public String walls() {
    return "a read-only transaction or savepoint, always rolled back";
  }

  /** A raw BEGIN leaves auto-commit on, so only the driver or the server can tell. */
  private static boolean isIdle(ReadOnlyScope scope) throws SQLException {
    Optional<VendorApi.Api> api = VendorApi.api(scope.connection(), CONNECTION_TYPE);
    if (api.isPresent()) {
      return api.get().call("getTransactionState").orElseThrow().toString().equals("IDLE");
    }
    try {
      scope.execute("SAVEPOINT askjdbc; RELEASE SAVEPOINT askjdbc");
      return false;
    } catch (SQLException e) {
      if (NO_TRANSACTION.equals(e.getSQLState())) {
        return true;
      }
      throw e;
    }
  }
}
