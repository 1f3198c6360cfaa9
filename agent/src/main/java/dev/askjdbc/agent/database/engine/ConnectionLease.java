package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.outcome.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The real connection beneath one of ours. If it came from a pool, an ASK may give it back for a
 * long wait, and whoever needs it next borrows another, which must have the same session. Whatever
 * could leave state on the connection {@linkplain #pin pins} it first, and then it stays for good.
 *
 * <p>A connection is given back only under its {@link ConnectionLock}, held alone. So whoever has
 * that lock, and then finds the loan unchanged, may use the connection until they let go.
 */
@SuppressWarnings("ReferenceEquality") // Two loans of one connection are different loans.
public final class ConnectionLease {
  private static final Duration WAIT_FOR_TURN = Duration.ofMillis(5);

  /** For a wait that only the pool's own timeout ends. */
  private static final Duration UNLIMITED = Duration.ofDays(365);

  /** Where a connection came from. */
  public interface Pool {
    /** Borrows in the way that the caller did. A failure's message holds no password. */
    Connection borrow() throws SQLException;

    /** Whether closing this connection would only return it, and another could then be had. */
    boolean takesBack(Connection lent) throws SQLException;

    /** Told that a second loan had another session than the first. */
    void lentAnotherSession();
  }

  /** Something to do with the real connection. */
  public interface Use<T> {
    T of(Connection real) throws SQLException;
  }

  /** Something that must be true of the real connection. */
  interface Condition {
    boolean holdsOf(Connection real) throws SQLException;
  }

  /**
   * A connection that is or was borrowed.
   *
   * @param successor what is required of the next one; null while this one is held
   */
  private record Loan(
      Connection connection, PhysicalConnection physical, @Nullable Condition successor) {}

  private final @Nullable Pool pool;
  private final ConnectionLock uncontested = new ConnectionLock();
  private final AtomicReference<@Nullable Deadline> borrower = new AtomicReference<>();
  private final AtomicLong changes = new AtomicLong();
  private final AtomicInteger returns = new AtomicInteger();
  private final Set<Statement> statements = ConcurrentHashMap.newKeySet();

  // These three change only under this object's monitor, which is never held for long.
  private volatile Loan loan;
  private volatile boolean pinned;
  private volatile boolean closed;

  /** For a connection that is never given back. */
  public ConnectionLease(Connection real, PhysicalConnection physical) {
    this.pool = null;
    this.loan = new Loan(real, physical, null);
    this.pinned = true;
  }

  public ConnectionLease(Connection lent, Pool pool) {
    this.pool = pool;
    this.loan = new Loan(lent, PhysicalConnection.of(lent), null);
  }

  /** The latest real connection, which is closed if it has been given back. */
  public Connection connection() {
    return loan.connection();
  }

  /**
   * The lock for the caller's calls on the real driver's objects. Until the lease is pinned they
   * have none of those, and go through {@link #use}, so this is then a lock that no scope takes.
   */
  public ConnectionLock lock() {
    return pinned ? loan.physical().lock() : uncontested;
  }

  public boolean isPinned() {
    return pinned;
  }

  public boolean isGivenBack() {
    return loan.successor() != null;
  }

  public boolean isClosed() {
    return closed;
  }

  /** How often a connection has been given back, and its statements closed with it. */
  public int returns() {
    return returns.get();
  }

  /** The caller's open statements, to close before a return. Some pools would leave them open. */
  public Set<Statement> statements() {
    return statements;
  }

  /** Keeps the connection for good, borrowing one first if need be. */
  public Connection pin() throws SQLException {
    while (!pinned) {
      Loan held = heldForCaller();
      synchronized (this) {
        pinned |= loan == held;
      }
    }
    return loan.connection();
  }

  /** Makes one of the caller's calls outside any scope, borrowing a connection first if need be. */
  public <T> T use(Use<T> use) throws SQLException {
    while (true) {
      Loan held = heldForCaller();
      held.physical().lock().enter();
      try {
        if (loan == held) {
          return use.of(held.connection());
        }
      } finally {
        held.physical().lock().leave();
      }
    }
  }

  /** Borrows a connection on this thread, unless one is held. */
  public void takeBack(Deadline deadline) {
    while (isGivenBack()) {
      deadline.check();
      if (borrower.compareAndSet(null, deadline)) {
        try {
          replace(Objects.requireNonNull(pool), deadline);
        } finally {
          borrower.set(null);
        }
      } else {
        deadline.sleep(WAIT_FOR_TURN);
      }
    }
  }

  /** Ends the lease and any borrowing. Returns the connection to close, if one is held. */
  public synchronized Optional<Connection> end() {
    closed = true;
    pinned |= !isGivenBack();
    Optional.ofNullable(borrower.get()).ifPresent(Deadline::cancel);
    return isGivenBack() ? Optional.empty() : Optional.of(connection());
  }

  /** While the connection is given back, this is a blank one, since others use the real one. */
  PhysicalConnection physical() {
    return loan.physical();
  }

  /** How often the schema may have changed, over all the loans. */
  long changes() {
    return changes.get();
  }

  void schemaMayHaveChanged() {
    changes.incrementAndGet();
    physical().schemaMayHaveChanged();
  }

  /** Takes the connection for a scope, which releases the lock. Empty if it has been given back. */
  Optional<ConnectionLock> acquire(Deadline deadline) {
    Loan seen = loan;
    ConnectionLock lock = seen.physical().lock();
    lock.acquire(deadline);
    if (loan == seen && seen.successor() == null) {
      return Optional.of(lock);
    }
    lock.release();
    return Optional.empty();
  }

  /**
   * Returns the connection to its pool, if that loses nothing.
   *
   * @param replaceable whether another connection could take this one's place
   * @param successor whether a given one can
   */
  void giveBack(Condition replaceable, Condition successor) throws SQLException {
    Loan held = loan;
    List<Statement> left;
    if (pool == null
        || pinned
        || held.successor() != null
        || !held.physical().lock().acquireAtOnce()) {
      return;
    }
    try {
      if (loan != held
          || !pool.takesBack(held.connection())
          || !replaceable.holdsOf(held.connection())) {
        return;
      }
      PhysicalConnection blank = new PhysicalConnection();
      blank.variables(held.physical().variables());
      synchronized (this) {
        if (pinned) {
          return;
        }
        returns.incrementAndGet();
        loan = new Loan(held.connection(), blank, successor);
        left = List.copyOf(statements);
        statements.clear();
      }
    } finally {
      held.physical().lock().release();
    }
    try (Connection unusedReturned = held.connection()) {
      for (Statement statement : left) {
        statement.close();
      }
    }
  }

  private Loan heldForCaller() throws SQLException {
    try {
      for (Loan seen = loan; ; seen = loan) {
        if (seen.successor() == null) {
          return seen;
        }
        takeBack(Deadline.after(UNLIMITED));
      }
    } catch (AskException e) {
      throw e.toSqlException();
    }
  }

  private void replace(Pool from, Deadline deadline) {
    Loan before = loan;
    Condition successor = before.successor();
    if (successor == null) {
      return;
    }
    requireOpen();
    Connection lent = borrow(from, deadline);
    try {
      PhysicalConnection physical = PhysicalConnection.of(lent);
      physical.lock().acquire(deadline);
      try {
        if (!successor.holdsOf(lent)) {
          from.lentAnotherSession();
          throw Failure.BAD_INPUT.because(
              "This connection went back to its pool while an ASK waited, and the pool then lent one with another session: its database, user, role, search path, time zone, settings, transaction or temporary tables differ. Nothing was run on it. Get a new connection and try again: from now on, this AskDataSource keeps its connections while it waits.");
        }
      } finally {
        physical.lock().release();
      }
      physical.variables(before.physical().variables());
      if (before.physical().changes() > 0) {
        physical.schemaMayHaveChanged();
      }
      synchronized (this) {
        requireOpen();
        loan = new Loan(lent, physical, null);
      }
    } catch (SQLException e) {
      throw notLent(e);
    } finally {
      if (loan == before) {
        discard(lent);
      }
    }
  }

  private void requireOpen() {
    if (closed) {
      throw Failure.CANCELLED.because("The connection has been closed.");
    }
  }

  /**
   * A source may choose the session by the thread that asks, so the wait is on this one, and only
   * an interrupt can end it. Any other interrupt is kept for the caller.
   */
  private static Connection borrow(Pool from, Deadline deadline) {
    Thread thread = Thread.currentThread();
    boolean interruptedBefore = Thread.interrupted();
    AtomicBoolean stopped = new AtomicBoolean();
    Runnable stop =
        () -> {
          stopped.set(true);
          thread.interrupt();
        };
    try (Deadline.Watch unusedWatch = deadline.whenOver(stop)) {
      return from.borrow();
    } catch (SQLException | RuntimeException e) {
      if (thread.isInterrupted() && !stopped.get()) {
        deadline.cancel();
      }
      deadline.check();
      throw notLent(e);
    } finally {
      boolean interrupted = Thread.interrupted() && !stopped.get();
      if (interrupted || interruptedBefore) {
        thread.interrupt();
      }
    }
  }

  private static AskException notLent(Exception cause) {
    return Failure.TIMEOUT.because(
        "This connection went back to its pool while an ASK waited, and the pool has lent no working one since. Try again, or give the pool more connections or more time. It said: "
            + cause.getMessage());
  }

  private static void discard(Connection unwanted) {
    try {
      unwanted.close();
    } catch (SQLException e) {
      Logger.getLogger(ConnectionLease.class.getName())
          .log(Level.FINE, "Closing failed with SQLState {0}", e.getSQLState());
    }
  }
}
