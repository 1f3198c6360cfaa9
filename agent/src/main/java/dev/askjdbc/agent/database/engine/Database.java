package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.Owner;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.AnswerSettings;
import dev.askjdbc.agent.call.settings.DatabaseSettings;
import dev.askjdbc.agent.call.settings.DatabaseSettings.Share;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.call.text.Digest;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.catalog.ExampleValues;
import dev.askjdbc.agent.database.rows.ColumnInfo;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.schema.Table;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One connection's database, read behind the second wall. Every query runs in a scope that is as
 * read-only as the engine allows, is limited in time, and has been rolled back by the time a method
 * returns. A failure, timeout or cancel costs the caller's open transaction nothing.
 *
 * <p>A query that outruns {@code ask.queryTimeout} throws a {@link SQLException} of the kind {@link
 * DatabaseError.Kind#TIMEOUT}. The end of the call's own deadline throws an {@link AskException}.
 */
public final class Database {
  private static final Duration PROBE_TIME = Duration.ofSeconds(2);
  private static final Duration EARLY_PROBE_TIME = Duration.ofSeconds(1);

  private static final String UNSEEN_WORK =
      "The query ran apart from this connection, whose uncommitted work and temporary tables are unseen.";

  private final Dialect dialect;
  private final Engine engine;
  private final ConnectionLease lease;
  private final Scopes scopes;
  private final Catalogs catalogs;
  private final BiFunction<Catalog, Call, Catalog> annotator;

  /** A small query of our own, and the most rows that are wanted of it. */
  public record Probe(String sql, long limit) {}

  /** A query that failed, and whether values were bound to it. */
  private record FailedQuery(String sql, boolean bound) {}

  Database(
      ConnectionLease lease,
      Dialect dialect,
      Settings settings,
      BiFunction<Catalog, Call, Catalog> annotator)
      throws SQLException {

    this.lease = lease;
    Connection real = lease.connection();
    this.dialect = dialect;
    this.annotator = annotator;
    this.engine = Engines.of(dialect, real, settings);
    this.scopes = new Scopes(lease, engine, ReaderPool.Login.of(real, settings));
    this.catalogs = new Catalogs(engine, dialect, lease, scopes, settings);
  }

  /** Wraps a connection, running no query. */
  public static Database of(Connection real, Settings settings) throws SQLException {
    return of(
        new ConnectionLease(real, PhysicalConnection.of(real)),
        settings,
        (catalog, call) -> catalog);
  }

  /** The same, with each call's catalog {@linkplain Catalog#annotated annotated} before use. */
  public static Database of(
      ConnectionLease lease, Settings settings, BiFunction<Catalog, Call, Catalog> annotator)
      throws SQLException {
    return new Database(lease, Dialect.of(lease.connection().getMetaData()), settings, annotator);
  }

  public Dialect dialect() {
    return dialect;
  }

  /** Names the physical connection, however often a pool lends it. */
  public String connectionId() {
    return lease.physical().id();
  }

  /** What the user can see. It may be a second behind, unless {@link #schemaMayHaveChanged}. */
  public Catalog catalog(Call call) throws SQLException {
    CallState state = state(call);
    long changes = lease.changes();
    Catalog catalog = state.catalog;
    if (catalog == null || state.changes != changes) {
      catalog = annotator.apply(catalogs.get(call), call);
      state.values = catalog == state.catalog ? state.values : null;
      state.catalog = catalog;
      state.changes = changes;
    }
    return catalog;
  }

  /**
   * Who is connected; empty if the engine has no users. It never fails, because a failed statement
   * is audited too: if the database cannot be asked, this is the user whom the driver logged in.
   */
  public String user(Call call) {
    try {
      return scopes.session(call).user();
    } catch (SQLException | AskException e) {
      return login();
    }
  }

  /** A digest of the session's role and search path, by which some keep their tenants apart. */
  public String roleAndPath(Call call) throws SQLException {
    DatabaseSession session = scopes.session(call);
    return Digest.of(session.role(), session.pathSetting());
  }

  /** Whether this is the name of the connection's own catalog, in JDBC's sense. */
  public boolean isCalled(String name, Call call) throws SQLException {
    return scopes.run(
        call.deadline(), call, scope -> name.equalsIgnoreCase(scope.connection().getCatalog()));
  }

  /**
   * The lower-case names of the tables in a JDBC catalog, which may be another than the
   * connection's.
   */
  public Set<String> tablesInCatalog(String name, Call call) throws SQLException {
    if (!engine.reachesOtherCatalogs()) {
      return Set.of();
    }
    return scopes.run(
        call.deadline(),
        call,
        scope -> {
          Set<String> tables = new HashSet<>();
          try (ResultSet listing =
              scope.connection().getMetaData().getTables(name, null, "%", null)) {
            while (listing.next()) {
              if (name.equalsIgnoreCase(listing.getString("TABLE_CAT"))) {
                tables.add(listing.getString("TABLE_NAME").toLowerCase(Locale.ROOT));
              }
            }
          }
          return tables;
        });
  }

  /** Has the next {@link #catalog} read everything afresh, values too. */
  public void refresh() {
    catalogs.refresh();
  }

  /** Has the next {@link #catalog} check for drift. Costs nothing until then. */
  public void schemaMayHaveChanged() {
    lease.schemaMayHaveChanged();
  }

  /** Has the next {@link #catalog} show all that was committed before this call began. */
  public void bringCatalogUpToDate(Call call) throws SQLException {
    if (!catalogs.isCurrent(call)) {
      schemaMayHaveChanged();
    }
  }

  /** The example values for this call. */
  public ExampleValues values(Call call) throws SQLException {
    Catalog catalog = catalog(call);
    CallState state = state(call);
    if (state.values == null) {
      state.values = new ExampleValues(catalog, state, call);
    }
    return state.values;
  }

  /**
   * Runs an approved query.
   *
   * @param values by marker: the first is for {@code :p1}
   * @param limit most rows, or 0 for all; {@link Rows#truncated} tells if there were more
   */
  public Rows run(Approved query, List<Parameter> values, long limit, Call call)
      throws SQLException {
    catalog(call).rowRules().requireCallersRows(query, call);
    RowRequest request = RowRequest.of(query, values, limit, call);
    if (engine.savesRoundTrips()) {
      EarlyProbes early = state(call).early;
      Owner owner = catalog(call).owner(call);
      sendTogether(Optional.of(request), early.after(query, owner), values, call);
      early.sent(query, owner);
      Optional<Rows> rows = early.take(request);
      if (rows.isPresent()) {
        return rows.get();
      }
    }
    return attempt(
        query.jdbcSql(),
        values,
        call,
        scope -> {
          state(call).zoneShortfall = readsTimestamp(query) ? scope.zoneShortfall() : "";
          return engine.fetch(scope, request);
        });
  }

  /** Runs the caller's own query, unguarded but in the scope, with one value for each {@code ?}. */
  public Rows runOuter(String sql, List<Parameter> values, long limit, Call call)
      throws SQLException {
    StatementText.requireOneQuery(sql, dialect);
    if (scopes.reader().isPresent()) {
      Catalog catalog = catalog(call);
      catalog.rowRules().requireCallersRows(sql, dialect, catalog.schema().searchPath());
    }
    RowRequest request = new RowRequest(sql, values, limit, false, call.fetchSize());
    return attempt(sql, values, call, scope -> ShortResults.fetch(engine, scope, request, call));
  }

  /** The columns that a query would give, without running it. */
  public List<ColumnInfo> describe(Approved query, List<Parameter> values, Call call)
      throws SQLException {
    catalog(call).rowRules().requireCallersRows(query, call);
    return describeOuter(query.jdbcSql(), RowRequest.inOrder(query, values), call);
  }

  /** Like {@link #describe}, for what {@link #runOuter} takes. */
  public List<ColumnInfo> describeOuter(String sql, List<Parameter> values, Call call)
      throws SQLException {
    StatementText.requireOneQuery(sql, dialect);
    return attempt(sql, values, call, scope -> engine.describe(scope, sql, values));
  }

  /** Why a query should be made simpler before it runs; empty if it is cheap or has no estimate. */
  public Optional<String> overCostCeiling(Approved query, List<Parameter> values, Call call) {
    CostCeiling.Estimator estimator =
        (sql, inOrder) ->
            attempt(sql, inOrder, call, scope -> engine.estimate(scope, sql, inOrder));
    return new CostCeiling(this, estimator, call).objection(query, values);
  }

  /** Runs a small query of our own behind both walls; empty if it is refused, fails or is slow. */
  public Optional<Rows> probe(String sql, List<Parameter> values, long limit, Call call) {
    return probe(sql, values, limit, call.deadline().within(patience(PROBE_TIME)), call);
  }

  /** Whether {@link #probeEarly} would save round trips. After a query, its probes came with it. */
  public boolean wantsProbesEarly(Call call) {
    return engine.savesRoundTrips() && !state(call).early.followsQuery();
  }

  /**
   * Runs at once some probes that are likely to be asked for, and keeps their answers till then.
   */
  public void probeEarly(List<Probe> probes, List<Parameter> values, Call call)
      throws SQLException {
    sendTogether(Optional.empty(), probes, values, call);
  }

  /**
   * The time to allow here for what takes a local database the usual time. Warehouses start slowly.
   */
  public Duration patience(Duration usual) {
    return engine.billing() == Engine.Billing.NONE ? usual : usual.multipliedBy(5);
  }

  /** Sorts an error from one of this call's queries, and words it so that the model may see it. */
  public DatabaseError classify(SQLException error, Call call) {
    DatabaseError.Kind kind = kind(error);
    String text = DatabaseErrors.text(error);
    CallState state = state(call);
    FailedQuery failed = state.failures.getOrDefault(error, new FailedQuery("", true));
    boolean open =
        call.get(DatabaseSettings.SHARE) == Share.ROWS
            && !failed.bound()
            && call.get(DatabaseSettings.MASK).isEmpty()
            && call.get(DatabaseSettings.TABLES).isEmpty();
    if (open || error instanceof Scopes.QueryTimeout) {
      return new DatabaseError(kind, text);
    }
    Set<String> known = new HashSet<>(DatabaseErrors.words(failed.sql()).toList());
    for (Table table : state.catalog == null ? List.<Table>of() : state.catalog.schema().tables()) {
      DatabaseErrors.words(table.name().toString()).forEach(known::add);
      table.columns().forEach(column -> DatabaseErrors.words(column.name()).forEach(known::add));
    }
    return new DatabaseError(kind, DatabaseErrors.withoutData(text, known::contains));
  }

  /** What the reader of this call's answer should know about where it ran. */
  public List<String> notes(Call call) {
    List<String> notes = new ArrayList<>();
    if (state(call).ranElsewhere) {
      notes.add(UNSEEN_WORK);
    }
    if (!state(call).zoneShortfall.isEmpty()) {
      notes.add(state(call).zoneShortfall);
    }
    return notes;
  }

  /** Which protections stand on this engine, for {@code ASK.STATUS}. */
  public String walls() {
    return "The guard (%s), then %s.%s"
        .formatted(
            dialect.title(),
            engine.walls(),
            scopes.reader().isPresent()
                ? " Queries run under the reader's grants, and show no more than yours."
                : "");
  }

  private <T> T attempt(String sql, List<Parameter> values, Call call, Scopes.Work<T> work)
      throws SQLException {
    requireOneReading(sql);
    try {
      return scopes.runInZone(
          call.deadline().within(call.get(AnswerSettings.QUERY_TIMEOUT)),
          call,
          scope -> {
            state(call).ranElsewhere = scope.hasMoved();

            return work.in(scope);
          });
    } catch (SQLException e) {
      state(call).failures.put(e, new FailedQuery(sql, !values.isEmpty()));
      if (kind(e) == DatabaseError.Kind.UNKNOWN_NAME || kind(e) == DatabaseError.Kind.PERMISSION) {
        lease.schemaMayHaveChanged();
      }
      throw e;
    }
  }

  private Optional<Rows> probe(
      String sql, List<Parameter> values, long limit, Deadline deadline, Call call) {
    try {
      Approved query = approvedProbe(sql, call).orElse(null);
      if (query == null) {
        return Optional.empty();
      }
      RowRequest request = RowRequest.of(query, values, limit, call);
      CallState state = state(call);
      long start = System.nanoTime();
      Optional<Rows> rows = state.early.take(request);
      if (rows.isEmpty()) {
        rows =
            scopes.runInZone(
                deadline.within(call.get(AnswerSettings.QUERY_TIMEOUT)),
                call,
                scope -> {
                  state.probedInTransaction = scope.isNested();
                  return !scope.isFragile() && state.scans.admits(query.shape(), scope)
                      ? Optional.of(engine.fetch(scope, request))
                      : Optional.empty();
                });
      }
      if (rows.isPresent() && System.nanoTime() - start < EARLY_PROBE_TIME.toNanos() / 2) {
        state.early.answered(new Probe(sql, limit));
      }
      return rows;
    } catch (SQLException | AskException e) {
      call.deadline().check();
      return Optional.empty();
    }
  }

  /** The verdict is kept with the catalog, since a repeated question repeats its probes. */
  private Optional<Approved> approvedProbe(String sql, Call call) throws SQLException {
    Catalog catalog = catalog(call);

    try {
      if (catalog.remembered(new Probe(sql, 0), () -> catalog.guard().check(sql))
          instanceof Approved query) {
        catalog.rowRules().requireCallersRows(query, call);
        requireOneReading(query.jdbcSql());
        return Optional.of(query);
      }
      return Optional.empty();
    } catch (AskException refusal) {
      return Optional.empty();
    }
  }

  /** If anything fails, nothing is kept, and each query runs alone when it is asked for. */
  private void sendTogether(
      Optional<RowRequest> query, List<Probe> probes, List<Parameter> values, Call call)
      throws SQLException {
    CallState state = state(call);
    try {
      List<RowRequest> approved = new ArrayList<>();
      for (Probe probe : probes) {
        approvedProbe(probe.sql(), call)
            .ifPresent(it -> approved.add(RowRequest.of(it, values, probe.limit(), call)));
      }
      List<RowRequest> batch = state.early.fitting(approved.stream());
      if (batch.size() + query.stream().count() < 2) {
        return;
      }
      query.ifPresent(it -> requireOneReading(it.sql()));
      Deadline deadline = call.deadline().within(call.get(AnswerSettings.QUERY_TIMEOUT));
      state.early.keep(
          scopes.runInZone(
              query.isPresent() ? deadline : deadline.within(EARLY_PROBE_TIME),
              call,
              scope -> {
                state.ranElsewhere = scope.hasMoved();
                state.probedInTransaction = scope.isNested();
                return engine.fetchTogether(scope, query, batch, EARLY_PROBE_TIME);
              }));
    } catch (SQLException | AskException e) {
      call.deadline().check();
    }
  }

  private static boolean readsTimestamp(Approved query) {
    return query.shape().columns().stream()
        .flatMap(column -> column.origin().stream())
        .anyMatch(origin -> origin.column().typeName().equalsIgnoreCase("timestamp"));
  }

  private DatabaseError.Kind kind(SQLException error) {
    if (error instanceof Scopes.TransactionAtRisk) {
      return DatabaseError.Kind.CONNECTION;
    }
    return error instanceof Scopes.QueryTimeout ? DatabaseError.Kind.TIMEOUT : engine.kind(error);
  }

  private void requireOneReading(String sql) {
    if (engine.dependsOnMode(sql)) {
      throw Failure.REFUSED.because(
          "What %s makes of this query's brackets or quoted backslashes depends on the session's mode. Write it without them."
              .formatted(dialect.title()));
    }
  }

  private String login() {
    try {
      return Objects.toString(lease.connection().getMetaData().getUserName(), "");
    } catch (SQLException e) {
      return "";
    }
  }

  private CallState state(Call call) {
    return call.attachment(this, () -> new CallState(call));
  }

  /** What one call has learnt about this database. The call holds it, so it ends with the call. */
  private final class CallState implements ExampleValues.Source {
    private final Call call;
    private final ScanBudget scans;
    private final EarlyProbes early;
    private final Map<SQLException, FailedQuery> failures = new HashMap<>();
    private @Nullable Catalog catalog;
    private long changes;
    private @Nullable ExampleValues values;
    private boolean ranElsewhere;
    private String zoneShortfall = "";
    private boolean probedInTransaction;

    CallState(Call call) {
      this.call = call;
      this.early = new EarlyProbes(call);
      this.scans = new ScanBudget(engine, call.get(DatabaseSettings.PROBE_BYTES));
    }

    @Override
    public Optional<Rows> read(String sql, long limit, Deadline deadline) {
      return probe(
          sql, List.of(), limit, call.deadline().within(patience(deadline.remaining())), call);
    }

    @Override
    public boolean sawUncommitted() {
      return probedInTransaction;
    }
  }
}
