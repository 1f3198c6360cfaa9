package dev.askjdbc.driver.jdbc;

import dev.askjdbc.AskConnection;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.database.engine.ConnectionLease;
import dev.askjdbc.agent.database.engine.ConnectionLock;
import dev.askjdbc.driver.syntax.Parsed;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A real connection whose statements also understand ASK. */
public final class ConnectionWrapper implements ForwardingConnection, AskConnection {
  private final ConnectionLease lease;
  private final Connection real;
  private final ConnectionLock lock;
  private final AskSession session;
  private final ClientInfo clientInfo;
  private boolean inRequest;

  public ConnectionWrapper(ConnectionLease lease, Settings settings) {
    this.lease = lease;
    this.lock = lease.lock();
    this.real = lease.isPinned() ? lease.connection() : LeasedConnection.of(lease);
    this.session = new AskSession(lease, settings);
    this.clientInfo = new ClientInfo(real, session.clientInfo());
  }

  ConnectionLease lease() {
    return lease;
  }

  AskSession session() {
    return session;
  }

  @Override
  public Connection delegate() {
    return real;
  }

  @Override
  public ConnectionLock lock() {
    return lock;
  }

  @Override
  public void setStepListener(@Nullable StepListener listener) {
    session.listen(listener);
  }

  @Override
  public int judge(String question, String referenceSql, String sql) throws SQLException {
    return session.judge(question, referenceSql, sql);
  }

  @Override
  public Statement createStatement() throws SQLException {
    session.beforeNewStatement();
    return new StatementWrapper<>(real.createStatement(), this);
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return plain(type, concurrency, () -> real.createStatement(type, concurrency));
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return plain(type, concurrency, () -> real.createStatement(type, concurrency, holdability));
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepare(sql, pinned -> pinned.prepareStatement(sql));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    return prepare(sql, pinned -> pinned.prepareStatement(sql, generatedKeys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
    return prepare(sql, pinned -> pinned.prepareStatement(sql, keyColumns));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
    return prepare(sql, pinned -> pinned.prepareStatement(sql, keyColumns));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepare(sql, pinned -> pinned.prepareStatement(sql, type, concurrency));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepare(sql, pinned -> pinned.prepareStatement(sql, type, concurrency, holdability));
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return call(sql, pinned -> pinned.prepareCall(sql));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return call(sql, pinned -> pinned.prepareCall(sql, type, concurrency));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return call(sql, pinned -> pinned.prepareCall(sql, type, concurrency, holdability));
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    return new MetaDataWrapper(real.getMetaData(), this);
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    ForwardingConnection.super.setSchema(schema);
    session.schemaMayHaveChanged();
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    ForwardingConnection.super.setCatalog(catalog);
    session.schemaMayHaveChanged();
  }

  @Override
  public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
    lock.enter();
    try {
      clientInfo.set(name, value);
    } finally {
      lock.leave();
    }
  }

  @Override
  public void setClientInfo(Properties properties) throws SQLClientInfoException {
    lock.enter();
    try {
      clientInfo.set(properties);
    } finally {
      lock.leave();
    }
  }

  @Override
  public @Nullable String getClientInfo(String name) throws SQLException {
    lock.enter();
    try {
      return clientInfo.get(name);
    } finally {
      lock.leave();
    }
  }

  @Override
  public Properties getClientInfo() throws SQLException {
    return outsideScope(clientInfo::all);
  }

  @Override
  public void beginRequest() throws SQLException {
    if (!inRequest) {
      inRequest = true;
      session.changeHands();
    }
    ForwardingConnection.super.beginRequest();
  }

  @Override
  public void endRequest() throws SQLException {
    inRequest = false;
    session.changeHands();
    ForwardingConnection.super.endRequest();
  }

  @Override
  public void clearWarnings() throws SQLException {
    if (session.knowsItsBorrower() && CallStack.isReturningToPool()) {
      session.changeHands();
    }
    ForwardingConnection.super.clearWarnings();
  }

  @Override
  public void close() throws SQLException {
    boolean wasAsking = session.cancel();
    Connection held = lease.end().orElse(null);
    try {
      if (wasAsking) {
        lease.lock().awaitUndoing();
      }
      session.discardAnswers();
    } finally {
      if (held != null) {
        held.close();
      }
    }
  }

  @Override
  public void abort(Executor executor) throws SQLException {
    Connection held = lease.end().orElse(null);
    if (held != null) {
      held.abort(executor);
    }
    session.cancel();
    session.discardAnswers();
  }

  @Override
  public String toString() {
    return real.toString();
  }

  private <T extends @Nullable Object> T outsideScope(SqlWork<T> work) throws SQLException {
    lock.enter();
    try {
      return work.run();
    } finally {
      lock.leave();
    }
  }

  private <T> T pinning(ConnectionLease.Use<T> work) throws SQLException {
    lease.pin();
    return lease.use(work);
  }

  private Statement plain(int type, int concurrency, SqlWork<Statement> create)
      throws SQLException {
    session.beforeNewStatement();
    try {
      return new StatementWrapper<>(create.run(), this);
    } catch (SQLException refusal) {
      if (type == ResultSet.TYPE_FORWARD_ONLY && concurrency == ResultSet.CONCUR_READ_ONLY) {
        throw refusal;
      }
      // An answer scrolls even where the real driver's rows cannot, and no text is known yet.
      return new StatementWrapper<>(real.createStatement(), this, refusal);
    }
  }

  private PreparedStatement prepare(String sql, ConnectionLease.Use<PreparedStatement> prepare)
      throws SQLException {
    session.beforeNewStatement();
    SparkQuoting.requireReadable(sql, real);
    Parsed ours = session.claim(sql, true);
    return ours == null
        ? new PreparedWrapper<>(pinning(prepare), this, sql)
        : PreparedAsk.of(sql, ours, this);
  }

  private CallableStatement call(String sql, ConnectionLease.Use<CallableStatement> prepare)
      throws SQLException {
    if (session.guardsAll()) {
      throw Failure.REFUSED
          .because(
              "ask.guardAll allows queries only, and a CallableStatement could run anything. Use prepareStatement.")
          .toSqlException();
    }
    if (session.claim(sql, true) != null) {
      throw Failure.BAD_INPUT
          .because("ASK is a query, not a procedure. Use prepareStatement.")
          .toSqlException();
    }
    return new CallableWrapper(pinning(prepare), this, sql);
  }
}
