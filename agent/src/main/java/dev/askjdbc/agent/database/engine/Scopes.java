package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.PlanSettings;
import dev.askjdbc.agent.database.catalog.RowRules;
import dev.askjdbc.agent.database.rows.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Opens the read-only scope for one connection, on that connection or on the reader's. */
final class Scopes {
  interface Work<T> {
    T in(ReadOnlyScope scope) throws SQLException;
  }

  /** One query took too long. Engines report that in many ways, or as a cancel. */
  static final class QueryTimeout extends SQLTimeoutException {
    private static final long serialVersionUID = 1;

    QueryTimeout() {
      super(
          "The query ran past ask.queryTimeout. Make it simpler, or allow it more time.",
          Failure.TIMEOUT.sqlState());
    }
  }

  /** A query failed where that can cost the caller's work, so no other may be tried. */
  static final class TransactionAtRisk extends SQLTransactionRollbackException {
    private static final long serialVersionUID = 1;

    TransactionAtRisk(Exception cause) {
      super(
          "A query failed inside your open transaction, which the database may have rolled back. Ask outside a transaction, or set ask.reader.user, and failed queries are repaired instead.",
          "40000",
          cause);
    }
  }

  /**
   * The schema's stamp, and how long it took to read.
   *
   * @param changes the connection's {@linkplain PhysicalConnection#changes count} before that
   */
  record Stamp(String text, long changes, Duration took) {}

  /** The session, and the lease's count of returns when it was read. */
  private record SessionRead(Set<String> variables, DatabaseSession session, int returns) {}

  private final ConnectionLease lease;
  private final Engine engine;

  private final Optional<ReaderPool.Login> reader;

  Scopes(ConnectionLease lease, Engine engine, Optional<ReaderPool.Login> reader) {
    this.lease = lease;
    this.engine = engine;
    this.reader = reader;
  }

  Optional<ReaderPool.Login> reader() {
    return reader;
  }

  CallLease lease(Call call) {
    return call.attachment(lease, () -> new CallLease(lease, engine, call));
  }

  /** The caller's session, read once a call: their own SQL may have changed it since the last. */
  DatabaseSession session(Call call) throws SQLException {
    SessionRead read = lastRead(call).get();
    if (read != null) {
      return read.session();
    }
    lease(call).end();
    Set<String> variables = lease.physical().variables();
    if (!engine.savesRoundTrips() || !lease.physical().isCheckDue()) {
      return session(variables, call);
    }
    long changes = lease.physical().changes();
    long start = System.nanoTime();
    Engine.StampedSession both =
        runAsCaller(call, scope -> engine.stampedSession(scope, variables));
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    lastRead(call).set(new SessionRead(variables, both.session(), lease.returns()));
    earlyStamp(call).set(new Stamp(both.stamp(), changes, took));
    return both.session();
  }

  /** The stamp as the scope sees it, and the caller too. It may have come with the session. */
  Stamp stamp(ReadOnlyScope scope, Call call) throws SQLException {
    long changes = lease.physical().changes();
    long start = System.nanoTime();
    Stamp early = earlyStamp(call).getAndSet(null);
    String readers = reader.isPresent() ? engine.stamp(scope) : "";
    if (early != null && early.changes() == changes) {
      return new Stamp(
          readers + early.text(), changes, early.took().plusNanos(System.nanoTime() - start));
    }
    String callers = reader.isPresent() ? runAsCaller(call, engine::stamp) : engine.stamp(scope);
    return new Stamp(readers + callers, changes, Duration.ofNanos(System.nanoTime() - start));
  }

  /** The same with these variables. That takes another query only if the catalog's have changed. */
  DatabaseSession session(Set<String> variables, Call call) throws SQLException {
    SessionRead read = lastRead(call).get();
    if (read == null || !read.variables().equals(variables)) {
      ConnectionLock lock = lease(call).acquire();
      try {
        Connection caller = lease.connection();
        read =
            new SessionRead(
                variables,
                variables.isEmpty() ? engine.session(caller) : engine.session(caller, variables),
                lease.returns());
        lastRead(call).set(read);
        lease.physical().variables(variables);
      } finally {
        lock.release();
      }
    }
    return read.session();
  }

  /** Like {@link #run}, with days that begin in {@code ask.zone} if the user has set one. */
  <T> T runInZone(Deadline deadline, Call call, Work<T> work) throws SQLException {
    if (!call.settings().isSet(PlanSettings.ZONE)) {
      return run(deadline, call, work);
    }
    String before = session(call).timeZone();
    return run(
        deadline,
        call,
        scope -> {
          engine.useZone(scope, call.get(PlanSettings.ZONE), before);
          return work.in(scope);
        });
  }

  /**
   * Does some work in a scope, which has ended by the time this returns.
   *
   * @throws QueryTimeout if {@code deadline} passes while the call itself has time left
   */
  <T> T run(Deadline deadline, Call call, Work<T> work) throws SQLException {
    return run(reader, deadline, call, work);
  }

  /** Like {@link #run}, but never as the reader. */
  <T> T runAsCaller(Call call, Work<T> work) throws SQLException {
    return run(Optional.empty(), call.deadline(), call, work);
  }

  /** One that the caller has not set is empty, so that a second connection's own is not used. */
  private Map<String, String> values(Set<String> variables, Call call) throws SQLException {
    Map<String, String> values = new HashMap<>(session(variables, call).variables());
    variables.forEach(name -> values.putIfAbsent(name, ""));
    values.remove(RowRules.ANY);
    return values;
  }

  private AtomicReference<@Nullable Stamp> earlyStamp(Call call) {
    return call.attachment(List.of(this, Stamp.class), AtomicReference::new);
  }

  private AtomicReference<SessionRead> lastRead(Call call) {
    return call.attachment(this, AtomicReference::new);
  }

  /** A connection borrowed since the session was read may have a time limit of its own. */
  private boolean isUnlimited(Call call) {
    SessionRead read = lastRead(call).get();
    return read != null && read.returns() == lease.returns() && read.session().hints().unlimited();
  }

  private <T> T run(Optional<ReaderPool.Login> as, Deadline deadline, Call call, Work<T> work)
      throws SQLException {
    // A scope on the reader's connection leaves the caller's free.
    DatabaseSession toAdopt = as.isPresent() ? session(call) : null;
    ConnectionLock lock = toAdopt == null ? lease(call).acquire() : null;
    T result = null;
    ReadOnlyScope scope = new ReadOnlyScope(engine, lease.connection(), deadline);
    try (scope) {
      as.ifPresent(login -> ReaderPool.lend(login, scope, call.runtime()));
      if (as.isEmpty() && isUnlimited(call)) {
        scope.markUnlimited();
      }
      engine.enter(scope);
      if (toAdopt != null) {
        engine.adopt(scope, toAdopt);
      }
      if (scope.hasMoved() && !lease.physical().variables().isEmpty()) {
        engine.adoptVariables(scope, values(lease.physical().variables(), call));
      }
      result = work.in(scope);
    } catch (SQLException | AskException e) {
      if ((result instanceof Optional<?> maybe ? maybe.orElse(null) : result)
          instanceof Rows rows) {
        rows.close();
      }
      if (scope.isFragile()) {
        throw new TransactionAtRisk(e);
      }
      call.deadline().check();
      if (deadline.isOver()) {
        throw new QueryTimeout();
      }
      throw e;
    } finally {
      if (lock != null) {
        lock.release();
      }
    }
    return result;
  }
}
