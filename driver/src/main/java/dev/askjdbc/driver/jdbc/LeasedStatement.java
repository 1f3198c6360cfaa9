package dev.askjdbc.driver.jdbc;

import dev.askjdbc.agent.database.engine.ConnectionLease;
import dev.askjdbc.driver.result.JdbcErrors;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a real statement that has run nothing yet. Giving the connection back closes that,
 * so it is made again, with the same settings, when next needed. Running anything pins the lease.
 */
final class LeasedStatement implements InvocationHandler {
  /** A real statement, and the lease's count of returns when it was made. */
  private record Made(Statement real, int returns) {}

  private final ConnectionLease lease;
  private final ConnectionLease.Use<Statement> maker;

  /** The latest arguments of each setter, in the order of the calls. */
  private final Map<Method, Object @Nullable []> settings = new LinkedHashMap<>();

  private volatile Made made;
  private volatile boolean closed;

  private LeasedStatement(ConnectionLease lease, ConnectionLease.Use<Statement> maker)
      throws SQLException {
    this.lease = lease;
    this.maker = maker;
    this.made = lease.use(this::make);
  }

  static Statement of(ConnectionLease lease, ConnectionLease.Use<Statement> maker)
      throws SQLException {
    return Reflection.proxy(Statement.class, new LeasedStatement(lease, maker));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws SQLException {
    String name = method.getName();
    Made last = made;
    if (name.equals("close")) {
      closed = true;
      lease.statements().remove(last.real());
    }
    return switch (name) {
      case "toString", "equals", "hashCode" -> Reflection.forward(last.real(), method, arguments);
      case "isClosed" -> isClosed(last);
      case "close", "cancel", "clearWarnings", "getConnection" ->
          isGone(last) ? null : Reflection.forward(last.real(), method, arguments);
      default -> use(method, arguments);
    };
  }

  private @Nullable Object use(Method method, Object @Nullable [] arguments) throws SQLException {
    String name = method.getName();
    boolean sets = name.startsWith("set") || name.equals("closeOnCompletion");
    boolean reads = name.startsWith("get") || name.startsWith("is");
    if (!sets && !reads) {
      lease.pin();
    }
    return lease
        .use(
            connection -> {
              Object result = Reflection.forward(on(connection), method, arguments);
              if (sets) {
                settings.remove(method);
                settings.put(method, arguments);
              }
              return Optional.ofNullable(result);
            })
        .orElse(null);
  }

  private Statement on(Connection connection) throws SQLException {
    if (isGone(made)) {
      if (closed) {
        throw JdbcErrors.closed("statement");
      }
      Made again = make(connection);
      for (Map.Entry<Method, Object @Nullable []> setting : settings.entrySet()) {
        Reflection.forward(again.real(), setting.getKey(), setting.getValue());
      }
      made = again;
    }
    return made.real();
  }

  private Made make(Connection connection) throws SQLException {
    Statement real = maker.of(connection);
    lease.statements().add(real);
    return new Made(real, lease.returns());
  }

  private boolean isClosed(Made last) throws SQLException {
    boolean realIsClosed = !isGone(last) && last.real().isClosed();
    return isGone(last) ? closed || lease.isClosed() : realIsClosed;
  }

  private boolean isGone(Made statement) {
    return statement.returns() != lease.returns();
  }
}
