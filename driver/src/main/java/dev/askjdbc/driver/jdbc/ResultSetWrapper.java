package dev.askjdbc.driver.jdbc;

import dev.askjdbc.agent.database.engine.ConnectionLock;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The real driver's rows. It exists so that {@code getStatement} leads back to our objects. */
final class ResultSetWrapper implements ForwardingResultSet {
  private final ResultSet real;
  private final ConnectionWrapper connection;
  private final ConnectionLock lock;
  private @Nullable Statement statement;

  /** With no statement given, it is whichever the real driver says made the rows. */
  ResultSetWrapper(ResultSet real, ConnectionWrapper connection, @Nullable Statement statement) {
    this.real = real;
    this.connection = connection;
    this.lock = connection.lease().lock();
    this.statement = statement;
  }

  @Override
  public ResultSet delegate() {
    return real;
  }

  @Override
  public ConnectionLock lock() {
    return lock;
  }

  @Override
  public @Nullable ResultSet wrap(@Nullable ResultSet cursor) {
    return cursor == null ? null : new ResultSetWrapper(cursor, connection, null);
  }

  /** Taking the lock for each row is measurable, so a connection that never asks is spared it. */
  @Override
  public boolean next() throws SQLException {
    return lock().hasBeenAsked() ? ForwardingResultSet.super.next() : real.next();
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    Statement maker = real.getStatement();
    if (statement == null && maker != null) {
      statement = new StatementWrapper<>(maker, connection);
    }
    return statement;
  }

  @Override
  public String toString() {
    return real.toString();
  }
}
