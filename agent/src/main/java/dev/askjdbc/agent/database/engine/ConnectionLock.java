package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.Deadline;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Keeps the caller's work out of our read-only scope, whose rollback would undo it. The caller's
 * JDBC calls share this lock, so they never wait for each other here. A scope holds it alone.
 */
public final class ConnectionLock {
  /** A wait is this long before it looks for a cancel or a timeout. */
  private static final long WAIT_MILLIS = 10;

  private static final long UNDO_MILLIS = 2_000;

  /** Fair, so that neither a busy writer nor a busy asker can starve the other. */
  private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);

  private final Lock shared = lock.readLock();
  private volatile boolean hasBeenAsked;

  ConnectionLock() {}

  /** Begins one of the caller's JDBC calls, once no scope is open. */
  public void enter() {
    shared.lock();
  }

  /** Like {@link #enter}, but only if that takes no waiting. */
  public boolean enterAtOnce() {
    return !lock.hasQueuedThreads() && shared.tryLock();
  }

  /** Like {@link #enter}, but gives up after a moment. */
  public boolean enterSoon() {
    return within(WAIT_MILLIS, shared);
  }

  /** Ends a call that has entered. */
  public void leave() {
    shared.unlock();
  }

  /**
   * Gives the scope of a cancelled ASK a moment to undo its settings. Without that, a pool could
   * lend the connection again while its session is still read-only.
   */
  public void awaitUndoing() {
    if (within(UNDO_MILLIS, shared)) {
      leave();
    }
  }

  /** False while the connection has run only plain SQL. */
  public boolean hasBeenAsked() {
    return hasBeenAsked;
  }

  /** Takes the connection for a scope, once other scopes and the caller's calls have ended. */
  void acquire(Deadline deadline) {
    hasBeenAsked = true;
    while (!within(WAIT_MILLIS, lock.writeLock())) {
      if (Thread.currentThread().isInterrupted()) {
        deadline.cancel();
      }
      deadline.check();
    }
    if (deadline.isOver()) {
      release();
      deadline.check();
    }
  }

  /** Like {@link #acquire}, but only if nobody is using the connection, this thread included. */
  boolean acquireAtOnce() {
    return !lock.isWriteLocked() && lock.writeLock().tryLock();
  }

  void release() {
    lock.writeLock().unlock();
  }

  /** An interrupt is kept for later, because JDBC calls work on an interrupted thread. */
  private static boolean within(long millis, Lock wanted) {
    boolean interrupted = Thread.interrupted();
    try {
      return wanted.tryLock(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
