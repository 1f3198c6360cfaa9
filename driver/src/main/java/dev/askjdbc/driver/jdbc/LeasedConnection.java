package dev.askjdbc.driver.jdbc;

import dev.askjdbc.agent.database.engine.ConnectionLease;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for whichever real connection a lease holds. Every call pins the lease, except those
 * named here, which are known to leave nothing on the connection.
 */
final class LeasedConnection implements InvocationHandler {
  private static final Set<String> ONLY_READ =
      Set.of(
          "getAutoCommit",
          "getCatalog",
          "getClientInfo",
          "getHoldability",
          "getNetworkTimeout",
          "getSchema",
          "getTransactionIsolation",
          "getWarnings",
          "clearWarnings",
          "isReadOnly",
          "isValid",
          "isWrapperFor");

  private final ConnectionLease lease;

  private LeasedConnection(ConnectionLease lease) {
    this.lease = lease;
  }

  static Connection of(ConnectionLease lease) {
    return Reflection.proxy(Connection.class, new LeasedConnection(lease));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
      throws SQLException {
    try {
      return forward(method, arguments);
    } catch (SQLException e) {
      throw method.getName().equals("setClientInfo") && !(e instanceof SQLClientInfoException)
          ? new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e)
          : e;
    }
  }

  private @Nullable Object forward(Method method, Object[] arguments) throws SQLException {
    ConnectionLease.Use<Optional<Object>> call =
        real -> Optional.ofNullable(Reflection.forward(real, method, arguments));
    String name = method.getName();
    if (method.getDeclaringClass() == Object.class) {
      return Reflection.forward(lease.connection(), method, arguments);
    }
    if (name.equals("isClosed")) {
      return isClosed();
    }
    if (name.equals("createStatement")) {
      ConnectionLease.Use<Statement> maker = real -> (Statement) call.of(real).orElseThrow();
      return lease.isPinned() ? maker.of(lease.connection()) : LeasedStatement.of(lease, maker);
    }
    if (name.equals("isValid") && lease.isGivenBack() && (int) arguments[0] >= 0) {
      // It may neither fail nor outlast its timeout, and the pool will lend a connection that
      // works.
      return !lease.isClosed();
    }
    if (lease.isGivenBack() && !lease.isClosed()) {
      // Frameworks ask these just before they close, which is no reason to wait for the pool.
      if (name.equals("getAutoCommit")) {
        return true;
      }
      if (name.equals("getWarnings") || name.equals("clearWarnings")) {
        return null;
      }
    }
    if (!leavesNothing(name, arguments)) {
      lease.pin();
    }
    return lease.use(call).orElse(null);
  }

  /** A real connection that is closed because another thread has just given it back is no sign. */
  private boolean isClosed() throws SQLException {
    int returns = lease.returns();
    boolean realIsClosed = !lease.isGivenBack() && lease.connection().isClosed();
    boolean gone = lease.isGivenBack() || returns != lease.returns();
    return gone ? lease.isClosed() : realIsClosed;
  }

  private static boolean leavesNothing(String method, Object[] arguments) {
    return ONLY_READ.contains(method)
        || (method.equals("setClientInfo")
            && arguments[0] instanceof String name
            && ClientInfo.isOurs(name));
  }
}
