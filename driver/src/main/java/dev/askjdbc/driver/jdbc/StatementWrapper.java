package dev.askjdbc.driver.jdbc;

import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.database.engine.ConnectionLease;
import dev.askjdbc.agent.database.engine.ConnectionLock;
import dev.askjdbc.driver.run.Bindings;
import dev.askjdbc.driver.syntax.Parsed;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A statement that runs ASK itself and passes all other text on. After an ASK it alone says what
 * the results are, because the real statement still remembers its own last ones.
 */
class StatementWrapper<S extends Statement> implements ForwardingStatement {
  final S real;
  final ConnectionWrapper connection;
  final AskExecutor asker;
  private final ConnectionLock lock;

  /** Why the real driver would not make the kind of statement that was asked for. */
  private final @Nullable SQLException refusal;

  private @Nullable ResultSetWrapper rows;

  /** Not null while an execution waits for another thread's read-only scope. True cancels it. */
  private volatile @Nullable AtomicBoolean waiting;

  StatementWrapper(S real, ConnectionWrapper connection) {
    this(real, connection, null);
  }

  StatementWrapper(S real, ConnectionWrapper connection, @Nullable SQLException refusal) {
    this.real = real;
    this.connection = connection;
    this.refusal = refusal;
    this.lock = connection.lease().lock();
    this.asker = new AskExecutor(this, connection.session());
  }

  @Override
  public S delegate() {
    return real;
  }

  @Override
  public ConnectionLock lock() {
    return lock;
  }

  @Override
  public @Nullable ResultSet wrap(@Nullable ResultSet made) {
    if (made == null) {
      return null;
    }
    ResultSetWrapper wrapper = rows;
    if (wrapper == null || wrapper.delegate() != made) {
      wrapper = new ResultSetWrapper(made, connection, this);
      rows = wrapper;
    }
    return wrapper;
  }

  @Override
  public Connection getConnection() throws SQLException {
    real.getConnection();
    return connection;
  }

  @Override
  public @Nullable ResultSet executeQuery(String sql) throws SQLException {
    return answers(sql) ? asker.answer() : wrap(outsideScope(() -> real.executeQuery(sql)));
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return answers(sql) || outsideScope(() -> real.execute(sql));
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    return answers(sql) || outsideScope(() -> real.execute(sql, generatedKeys));
  }

  @Override
  public boolean execute(String sql, int[] keyColumns) throws SQLException {
    return answers(sql) || outsideScope(() -> real.execute(sql, keyColumns));
  }

  @Override
  public boolean execute(String sql, String[] keyColumns) throws SQLException {
    return answers(sql) || outsideScope(() -> real.execute(sql, keyColumns));
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return performs(sql) ? 0 : outsideScope(() -> real.executeUpdate(sql));
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return performs(sql) ? 0 : outsideScope(() -> real.executeUpdate(sql, generatedKeys));
  }

  @Override
  public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    return performs(sql) ? 0 : outsideScope(() -> real.executeUpdate(sql, keyColumns));
  }

  @Override
  public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    return performs(sql) ? 0 : outsideScope(() -> real.executeUpdate(sql, keyColumns));
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return performs(sql) ? 0 : outsideScope(() -> real.executeLargeUpdate(sql));
  }

  @Override
  public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    return performs(sql) ? 0 : outsideScope(() -> real.executeLargeUpdate(sql, generatedKeys));
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
    return performs(sql) ? 0 : outsideScope(() -> real.executeLargeUpdate(sql, keyColumns));
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
    return performs(sql) ? 0 : outsideScope(() -> real.executeLargeUpdate(sql, keyColumns));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    if (connection.session().claim(sql, false) != null) {
      throw asker.notAnUpdate();
    }
    connection.session().notice(sql);
    real.addBatch(sql);
  }

  @Override
  public int[] executeBatch() throws SQLException {
    asker.forget();
    return outsideScope(real::executeBatch);
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    asker.forget();
    return outsideScope(real::executeLargeBatch);
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    return asker.wasLast() ? asker.answer() : wrap(real.getResultSet());
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return asker.wasLast() ? -1 : real.getUpdateCount();
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    return asker.wasLast() ? -1 : real.getLargeUpdateCount();
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return asker.wasLast()
        ? asker.moveOn(CLOSE_CURRENT_RESULT)
        : ForwardingStatement.super.getMoreResults();
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    return asker.wasLast()
        ? asker.moveOn(current)
        : ForwardingStatement.super.getMoreResults(current);
  }

  @Override
  public @Nullable ResultSet getGeneratedKeys() throws SQLException {
    return asker.wasLast() ? asker.noKeys() : ForwardingStatement.super.getGeneratedKeys();
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    return asker.wasLast() ? asker.warnings() : real.getWarnings();
  }

  @Override
  public void clearWarnings() throws SQLException {
    asker.clearWarnings();
    real.clearWarnings();
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    real.setMaxRows(rows);
    asker.limitRows(rows);
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    real.setLargeMaxRows(rows);
    asker.limitRows(rows);
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    real.setFetchSize(rows);
    asker.fetchAtMost(rows);
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    ForwardingStatement.super.setQueryTimeout(seconds);
    asker.limitSeconds(seconds);
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    real.closeOnCompletion();
    asker.closeOnCompletion();
  }

  @Override
  public void cancel() throws SQLException {
    AtomicBoolean cancelled = waiting;
    if (cancelled != null) {
      cancelled.set(true);
    } else if (!asker.cancel()) {
      real.cancel();
    }
  }

  @Override
  public void close() throws SQLException {
    try {
      asker.close();
    } finally {
      real.close();
    }
  }

  @Override
  public String toString() {
    return real.toString();
  }

  /** Executes the caller's own SQL, at a time when no read-only scope could roll it back. */
  final <T extends @Nullable Object> T outsideScope(SqlWork<T> execution) throws SQLException {
    ConnectionLease lease = connection.lease();
    if (lease.isGivenBack()) {
      asker.takeBack(lease);
    }
    lease.pin();
    ConnectionLock pinned = lease.lock();
    if (!pinned.enterAtOnce()) {
      await(pinned);
    }
    try {
      return execution.run();
    } finally {
      pinned.leave();
    }
  }

  /**
   * The real driver knows nothing of this wait, so the cancel and the timeout are ours to honour.
   */
  private void await(ConnectionLock pinned) throws SQLException {
    AtomicBoolean cancelled = new AtomicBoolean();
    long allowed = TimeUnit.SECONDS.toNanos(asker.seconds());
    long start = System.nanoTime();
    waiting = cancelled;
    try {
      boolean entered = false;
      while (!entered && !cancelled.get()) {
        if (allowed > 0 && System.nanoTime() - start > allowed) {
          throw new SQLTimeoutException(
              "The statement timed out while an ASK was using its connection, and was not run.",
              Failure.TIMEOUT.sqlState());
        }
        entered = pinned.enterSoon();
      }
      if (cancelled.get()) {
        if (entered) {
          pinned.leave();
        }
        throw Failure.CANCELLED
            .because("The statement was cancelled before it ran.")
            .toSqlException();
      }
    } finally {
      waiting = null;
    }
  }

  /** Runs the text if it is ours, and says whether it was. */
  private boolean answers(String sql) throws SQLException {
    Parsed ours = claim(sql);
    if (ours != null) {
      asker.run(ours, new Bindings(ours, Map.of(), 0), false);
    }
    return ours != null;
  }

  private boolean performs(String sql) throws SQLException {
    Parsed ours = claim(sql);
    if (ours != null) {
      asker.perform(ours, new Bindings(ours, Map.of(), 0), false);
    }
    return ours != null;
  }

  private @Nullable Parsed claim(String sql) throws SQLException {
    asker.forget();
    Parsed ours = connection.session().claim(sql, false);
    if (ours == null) {
      if (refusal != null) {
        throw refusal;
      }
      connection.session().notice(sql);
    } else if (rows != null && !asker.closesOnCompletion()) {
      // As any execution does. Left open, the rows would hold locks through the ASK.
      rows.close();
      rows = null;
    }
    return ours;
  }
}
