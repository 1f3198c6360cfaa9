package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.database.catalog.Fingerprint;
import dev.askjdbc.agent.database.rows.ColumnInfo;
import dev.askjdbc.agent.database.rows.FetchSize;
import dev.askjdbc.agent.database.rows.Rows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/**
 * A stretch of work on a connection that leaves it as it was found. An engine fills it with steps
 * that each register their own undoing, and closing runs those backwards, whatever failed between.
 */
final class ReadOnlyScope implements AutoCloseable {
  interface Action {
    void run() throws SQLException;
  }

  interface Reader<T> {
    T read(ResultSet results) throws SQLException;
  }

  interface Use<T> {
    T of(PreparedStatement statement) throws SQLException;
  }

  private final Engine engine;
  private final Deadline deadline;
  private final Deque<Action> undo = new ArrayDeque<>();
  private final Connection callers;
  private final Set<String> leftBehind = new HashSet<>();
  private final List<RowRequest> opening = new ArrayList<>();
  private boolean untouched;
  private Connection connection;
  private boolean moved;
  private boolean nested;
  private String zoneShortfall = "";
  private boolean fragile;
  private boolean unlimited;

  ReadOnlyScope(Engine engine, Connection connection, Deadline deadline) {
    this.engine = engine;
    this.callers = connection;
    this.connection = connection;
    this.deadline = deadline;
  }

  Connection connection() {
    return connection;
  }

  Deadline deadline() {
    return deadline;
  }

  /** Carries on over a second connection, which is closed with the scope. */
  void moveTo(Connection second) {
    onClose(second::close);
    connection = second;
    moved = true;
  }

  /** Records that the scope, though on the caller's connection, lies outside their transaction. */
  void standApart() {
    moved = true;
  }

  /**
   * Names that mean a temporary table to the caller, and another table on the second connection.
   */
  Set<String> leftBehind() {
    return leftBehind;
  }

  boolean hasMoved() {
    return moved;
  }

  /** Records that the scope lies inside a transaction of the caller's. */
  void nest() {
    nested = true;
  }

  boolean isNested() {
    return nested;
  }

  /** Records that a query which fails here may roll back the caller's transaction. */
  void markFragile() {
    fragile = true;
  }

  boolean isFragile() {
    return fragile;
  }

  /** Records that the server sets no time limit of its own, which ours might loosen. */
  void markUnlimited() {
    unlimited = true;
  }

  boolean isUnlimited() {
    return unlimited;
  }

  void onClose(Action action) {
    undo.push(action);
  }

  /**
   * Changes a setting that no rollback undoes. On the caller's connection it is put back last of
   * all, since a transaction that has failed takes no command.
   */
  void set(String command, String value, String before) throws SQLException {
    if (connection.equals(callers)) {
      undo.addLast(() -> execute(command + before));
    }
    execute(command + value);
  }

  /** Records how days here differ from those of {@code ask.zone}, in a sentence for the reader. */
  void fallShortOfZone(String how) {
    zoneShortfall = how;
  }

  /** Empty if days begin as they should. */
  String zoneShortfall() {
    return zoneShortfall;
  }

  /** Begins a transaction that closing rolls back, on a connection that has none open. */
  void begin() throws SQLException {
    Connection current = connection;
    boolean autoCommit = current.getAutoCommit();
    current.setAutoCommit(false);
    untouched = true;
    // One action: were the rollback to fail, turning auto-commit on would commit.
    onClose(
        () -> {
          current.rollback();
          current.setAutoCommit(autoCommit);
        });
  }

  /** Sets a savepoint in the caller's transaction, to which closing rolls back. */
  void savepoint() throws SQLException {
    nest();
    execute("SAVEPOINT askjdbc");
    onClose(() -> execute("RELEASE SAVEPOINT askjdbc"));
    onClose(() -> execute("ROLLBACK TO SAVEPOINT askjdbc"));
  }

  /**
   * Has a query that sets the scope up travel with the next statement, and run before it. That
   * saves a round trip, where the driver takes several statements in one text.
   */
  void beforeNext(String sql, String... values) {
    opening.add(RowRequest.ofTexts(sql, values));
  }

  /**
   * Runs queries in one round trip, and keeps their rows, which must fit in memory. If nothing else
   * has run in the scope's own transaction, its rollback travels with them. The set-up then stays
   * due, so a later statement is as well guarded as these were.
   */
  List<Rows> fetchTogether(List<RowRequest> requests) throws SQLException {
    if (requests.stream().anyMatch(request -> request.sql().contains("\\"))) {
      // The driver splits the text as the session reads backslashes now, and the set-up sets that.
      open();
    }
    List<RowRequest> all = new ArrayList<>(opening);
    all.addAll(requests);
    if (untouched) {
      all.add(RowRequest.ofTexts("ROLLBACK"));
    }
    List<Rows> fetched = new ArrayList<>();
    try {
      return send(
          all,
          statement -> {
            statement.setFetchSize(0);
            for (ResultSet results : lastResults(statement, requests.size())) {
              fetched.add(Rows.read(results, requests.get(fetched.size()).limit(), deadline));
            }
            return fetched;
          });
    } catch (SQLException | RuntimeException e) {
      fetched.forEach(Rows::close);
      throw e;
    }
  }

  /** Runs a command that returns at once. No deadline applies, so that undoing always can. */
  void execute(String command) throws SQLException {
    open();
    try (Statement statement = connection.createStatement()) {
      statement.execute(command);
    }
  }

  List<TextRow> rows(String sql, String... values) throws SQLException {
    return query(sql, RowRequest.ofTexts(sql, values).values(), TextRow::all);
  }

  /** Runs a query whose result is small. */
  <T> T query(String sql, List<Parameter> values, Reader<T> reader) throws SQLException {
    return with(sql, values, statement -> read(statement, reader));
  }

  /** Runs a query and keeps its rows, which arrive in batches. */
  Rows fetch(RowRequest request) throws SQLException {
    long limit = request.limit();
    FetchSize batches = new FetchSize(request.fetchSize(), limit);
    return with(
        request.sql(),
        request.values(),
        statement -> {
          if (limit > 0 && limit < Integer.MAX_VALUE && !request.capped()) {
            statement.setMaxRows((int) limit + 1);
          }
          statement.setFetchSize(batches.first());
          return whole(
              read(statement, results -> Rows.read(results, limit, batches, deadline)), statement);
        });
  }

  List<ColumnInfo> describe(String sql, List<Parameter> values) throws SQLException {
    return with(
        sql,
        values,
        statement -> {
          ResultSetMetaData known = statement.getMetaData();
          if (known != null) {
            return ColumnInfo.of(known);
          }
          statement.setMaxRows(1); // JDBC lets a driver say nothing until the query has run.
          return read(statement, results -> ColumnInfo.of(results.getMetaData()));
        });
  }

  /** A digest of a query's rows. */
  String digest(String sql) throws SQLException {
    return digest(rows(sql));
  }

  static String digest(List<TextRow> rows) {
    Fingerprint digest = new Fingerprint();
    rows.forEach(row -> row.cells().forEach(digest::add));
    return digest.hex();
  }

  @Override
  public void close() throws SQLException {
    opening.clear();
    Action last = undo.poll();
    if (last != null) {
      try (ReadOnlyScope unusedRest = this) {
        last.run();
      }
    }
  }

  private <T> T with(String sql, List<Parameter> values, Use<T> use) throws SQLException {
    open();
    return send(sql, values, use);
  }

  /** Sends the set-up that is due. The transaction then lasts until the scope closes. */
  private void open() throws SQLException {
    untouched = false;
    if (!opening.isEmpty()) {
      send(opening, PreparedStatement::execute);
      opening.clear();
    }
  }

  private <T> T send(List<RowRequest> requests, Use<T> use) throws SQLException {
    return send(
        requests.stream().map(RowRequest::sql).collect(Collectors.joining("\n;")),
        requests.stream().flatMap(request -> request.values().stream()).toList(),
        use);
  }

  private static List<ResultSet> lastResults(PreparedStatement statement, int count)
      throws SQLException {
    List<ResultSet> all = new ArrayList<>();
    for (boolean rows = statement.execute();
        rows || statement.getUpdateCount() != -1;
        rows = statement.getMoreResults(Statement.KEEP_CURRENT_RESULT)) {
      if (rows) {
        all.add(statement.getResultSet());
      }
    }
    return all.subList(all.size() - count, all.size());
  }

  /** The watch outlives the result set, since closing one can mean reading it to its end. */
  private <T> T send(String sql, List<Parameter> values, Use<T> use) throws SQLException {
    deadline.check();
    try (PreparedStatement statement = engine.prepare(connection, sql, values);
        Deadline.Watch unusedWatch = deadline.whenOver(() -> cancel(statement))) {
      engine.tune(statement);
      return use.of(statement);
    }
  }

  private static <T> T read(PreparedStatement statement, Reader<T> reader) throws SQLException {
    try (ResultSet results = statement.executeQuery()) {
      return reader.read(results);
    }
  }

  private Rows whole(Rows rows, Statement statement) throws SQLException {
    try {
      engine.requireWhole(statement);
      return rows;
    } catch (SQLException e) {
      rows.close();
      throw e;
    }
  }

  private void cancel(Statement statement) {
    try {
      engine.cancel(statement, this);
    } catch (SQLException e) {
      Logger.getLogger(ReadOnlyScope.class.getName())
          .log(Level.FINE, "A cancel failed; trying again", e);
    }
  }
}
