package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.LongWaits;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.catalog.RowRules;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One call's use of a {@link ConnectionLease}: when it may give back, and what it takes instead.
 */
final class CallLease implements LongWaits {
  private static final Duration STARVED_AFTER = Duration.ofSeconds(1);

  private final ConnectionLease lease;
  private final Engine engine;
  private final Call call;
  private @Nullable Asker asker;

  /** Kept, so that a call whose checks swallow the failure does not wait for the pool in each. */
  private @Nullable AskException failure;

  /** Who the call is planning for. It outlives the call if the connection stays given back. */
  private record Asker(Engine engine, DatabaseSession session, Catalog catalog) {
    /** Only a session that can be read whole can be recognised on another connection. */
    boolean canLeave(Connection real) throws SQLException {
      RowRules rules = catalog.rowRules();
      return session.storage() == DatabaseSession.Storage.LASTING
          && rules.needTenant().isEmpty()
          && !rules.variables().contains(RowRules.ANY)
          && engine.isReplaceable(real)
          && engine.temporaryNames(real, session).isEmpty();
    }

    /** An earlier borrower's temporary table matters only if it hides one of ours. */
    boolean isOn(Connection real) throws SQLException {
      if (!engine.isReplaceable(real)) {
        return false;
      }
      Set<String> variables = catalog.rowRules().variables();
      DatabaseSession other =
          variables.isEmpty() ? engine.session(real) : engine.session(real, variables);
      return other.isLike(session)
          && engine.temporaryNames(real, other).stream()
              .allMatch(name -> catalog.schema().tablesCalled(name).isEmpty());
    }
  }

  CallLease(ConnectionLease lease, Engine engine, Call call) {
    this.lease = lease;
    this.engine = engine;
    this.call = call;
  }

  /** Lets the call give its connection back, now that it knows whose that is. */
  void allowWaits(DatabaseSession session, Catalog catalog) {
    asker = new Asker(engine, session, catalog);
    call.onLongWaits(this);
  }

  /** Takes the connection for a scope, borrowing one if need be. The scope releases the lock. */
  ConnectionLock acquire() {
    while (true) {
      end();
      Optional<ConnectionLock> lock = lease.acquire(call.deadline());
      if (lock.isPresent()) {
        return lock.get();
      }
    }
  }

  @Override
  public boolean begin() {
    try {
      if (asker != null) {
        lease.giveBack(asker::canLeave, asker::isOn);
      }
    } catch (SQLException e) {
      Logger.getLogger(CallLease.class.getName())
          .log(Level.FINE, "Giving a connection back failed with SQLState {0}", e.getSQLState());
    }
    return lease.isGivenBack();
  }

  @Override
  public void end() {
    if (!lease.isGivenBack()) {
      return;
    }
    if (failure != null) {
      throw failure;
    }
    try (Deadline.Watch unusedWatch =
        Deadline.after(STARVED_AFTER).whenOver(() -> call.starved().complete(true))) {
      lease.takeBack(call.deadline());
    } catch (AskException e) {
      failure = e;
      throw e;
    }
  }
}
