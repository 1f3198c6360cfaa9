package dev.askjdbc.driver.jdbc;

import dev.askjdbc.agent.database.engine.ConnectionLease;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The real source beneath an {@code AskDataSource}, and whether it is a pool that lends alike. */
public final class WrappedSource {
  /** One of the real source's {@code getConnection} methods. */
  public interface Borrowing {
    Connection run() throws SQLException;
  }

  private final boolean knownPool;
  private volatile @Nullable WeakReference<Connection> firstLent;

  /** A source may be no more than a holder of one connection, which closing would end. */
  private volatile boolean lendsMany;

  private volatile boolean lendsAlike = true;

  public WrappedSource(DataSource real) {
    this.knownPool = CallStack.isOfKnownPool(real.getClass());
  }

  /** Borrows a connection, and does so in the same way whenever the lease needs another. */
  public ConnectionLease lease(Borrowing borrowing) throws SQLException {
    Connection lent = borrowing.run();
    if (!lendsMany) {
      WeakReference<Connection> first = firstLent;
      if (first == null) {
        firstLent = new WeakReference<>(lent);
      } else if (first.get() != lent) {
        lendsMany = true;
      }
    }
    return new ConnectionLease(lent, new Lender(borrowing));
  }

  /** A pool lends a stand-in, since closing the driver's own connection would end it. */
  private static boolean isStandIn(Connection lent) throws SQLException {
    return CallStack.isOfKnownPool(lent.getClass())
        || Proxy.isProxyClass(lent.getClass())
        || (lent.isWrapperFor(Connection.class) && lent.unwrap(Connection.class) != lent);
  }

  private final class Lender implements ConnectionLease.Pool {
    private final Borrowing borrowing;

    Lender(Borrowing borrowing) {
      this.borrowing = borrowing;
    }

    @Override
    public Connection borrow() throws SQLException {
      try {
        return borrowing.run();
      } catch (SQLException | RuntimeException e) {
        throw new SQLException(ConnectionUrl.withoutPasswords(String.valueOf(e.getMessage())));
      }
    }

    @Override
    public boolean takesBack(Connection lent) throws SQLException {
      return lendsAlike && (knownPool || (lendsMany && isStandIn(lent)));
    }

    @Override
    public void lentAnotherSession() {
      lendsAlike = false;
    }
  }
}
