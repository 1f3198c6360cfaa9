package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.AskRuntime;
import dev.askjdbc.agent.database.catalog.Catalog;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What lasts as long as one physical connection, however often a pool lends and wraps it: its
 * identity, its lock, and when its catalog was last compared with the database.
 */
public final class PhysicalConnection {
  /** Bounded by the connections that are alive. */
  private static final AskRuntime.Part<Map<Connection, PhysicalConnection>> KNOWN =
      AskRuntime.part(runtime -> Collections.synchronizedMap(new WeakHashMap<>()));

  private record TrustedCatalog(
      Catalogs.Viewer viewer, Catalog catalog, long changes, long dueNanos, String lastCommit) {}

  private final ConnectionLock lock = new ConnectionLock();
  private final AtomicLong changes = new AtomicLong();
  private @Nullable String id;
  private volatile @Nullable TrustedCatalog trusted;
  private volatile Set<String> variables = Set.of();

  /** For a connection that has just been opened, and that nobody else can wrap. */
  public PhysicalConnection() {}

  /** For a connection that may have been lent before, or be shared now. */
  public static PhysicalConnection of(Connection connection) {
    Connection physical;
    try {
      physical = VendorApi.innermost(connection, Connection.class);
    } catch (SQLException e) {
      physical = connection; // Some drivers refuse to say what they wrap.
    }
    return AskRuntime.current()
        .get(KNOWN)
        .computeIfAbsent(physical, absent -> new PhysicalConnection());
  }

  public ConnectionLock lock() {
    return lock;
  }

  /** Made on first use, because seeding the generator would slow down a plain connection. */
  synchronized String id() {
    if (id == null) {
      id = UUID.randomUUID().toString();
    }
    return id;
  }

  /** How often the schema may have changed. A catalog read at a lower count must be checked. */
  long changes() {
    return changes.get();
  }

  void schemaMayHaveChanged() {
    changes.incrementAndGet();
  }

  /** The session's variables that mattered to the last catalog, and are read with the session. */
  Set<String> variables() {
    return variables;
  }

  void variables(Set<String> names) {
    variables = names;
  }

  /** Whether the catalog must be compared with the database, whoever the viewer turns out to be. */
  boolean isCheckDue() {
    TrustedCatalog last = trusted;
    return last == null || trusted(last.viewer(), Duration.ZERO).isEmpty();
  }

  /** The catalog that this viewer saw last, unless it was due for a check some time ago. */
  Optional<Catalog> trusted(Catalogs.Viewer viewer, Duration ago) {
    return Optional.ofNullable(trusted)
        .filter(last -> last.viewer().equals(viewer) && last.changes() == changes())
        .filter(last -> last.dueNanos() - System.nanoTime() + ago.toNanos() > 0)
        .map(TrustedCatalog::catalog);
  }

  /** Whether the server has seen no commit since the trusted catalog was compared with it. */
  boolean isUnchangedAt(String lastCommit) {
    TrustedCatalog last = trusted;
    return last != null
        && last.changes() == changes()
        && !lastCommit.isEmpty()
        && last.lastCommit().equals(lastCommit);
  }

  /**
   * Trusts a catalog for a period. Both {@code changes} and {@code lastCommit} were read before it.
   */
  void trust(
      Catalogs.Viewer viewer, Catalog catalog, long changes, String lastCommit, Duration period) {
    trusted =
        new TrustedCatalog(
            viewer, catalog, changes, System.nanoTime() + period.toNanos(), lastCommit);
  }
}
