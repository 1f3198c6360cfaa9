package dev.askjdbc.agent.database.engine;

import com.github.benmanes.caffeine.cache.Cache;
import dev.askjdbc.agent.call.AskRuntime;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Owner;
import dev.askjdbc.agent.call.settings.DatabaseSettings;
import dev.askjdbc.agent.call.settings.Setting;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.call.text.Digest;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.catalog.Fingerprint;
import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.catalog.RowRules;
import dev.askjdbc.agent.database.engine.DatabaseSession.Storage;
import dev.askjdbc.guard.dialect.Dialect;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection's catalog current. Each connection compares a cheap stamp with the database
 * now and then, and connections that agree on identity and stamp share one catalog. So a temporary
 * table or uncommitted DDL, which changes the stamp, is never shown to another connection.
 */
final class Catalogs {
  private static final Duration TRUST = Duration.ofSeconds(1);

  /** On a huge schema checks are spaced out, to take one part in this many of the time. */
  private static final int TIME_PER_CHECK = 20;

  private static final Duration LIFE = Duration.ofHours(1);
  private static final long MOST_COLUMNS = 500_000;
  private static final int LEAST_WEIGHT = 5_000;

  private static final AskRuntime.Part<Cache<Version, Catalog>> SHARED =
      AskRuntime.part(
          runtime ->
              AskRuntime.newCache()
                  .softValues()
                  .expireAfterWrite(LIFE)
                  .maximumWeight(MOST_COLUMNS)
                  .weigher((Version version, Catalog catalog) -> weight(catalog))
                  .build());

  /**
   * All that must agree for two connections to share a catalog.
   *
   * @param connection the connection's id if the database is in memory, and otherwise empty
   */
  record Viewer(Owner owner, List<String> searchPath, String connection) {}

  private record Version(Viewer viewer, String stamp) {}

  /** A full cache may turn a newcomer away, which must not mean reading it on every call. */
  private record LastRead(Version version, Catalog catalog, Instant expires) {}

  private final Engine engine;
  private final Dialect dialect;
  private final ConnectionLease lease;
  private final Scopes scopes;
  private final Settings settings;
  private volatile boolean refreshWanted;
  private volatile @Nullable LastRead lastRead;

  Catalogs(
      Engine engine, Dialect dialect, ConnectionLease lease, Scopes scopes, Settings settings) {
    this.engine = engine;
    this.dialect = dialect;
    this.lease = lease;
    this.scopes = scopes;
    this.settings = settings;
  }

  /** The catalog of the session's rights and tenant. */
  Catalog get(Call call) throws SQLException {
    Viewer viewer = viewer(scopes.session(call));
    // A check that fell due while the session was being read is left to the next call.
    Optional<Catalog> trusted = lease.physical().trusted(viewer, Duration.ofMillis(call.millis()));
    Catalog common =
        trusted.isPresent()
            ? trusted.get()
            : scopes.run(call.deadline(), call, scope -> check(scope, viewer, call));
    DatabaseSession session = scopes.session(common.rowRules().variables(), call);
    scopes.lease(call).allowWaits(session, common);
    Map<String, String> variables = session.variables();
    String named = call.get(DatabaseSettings.TENANT);
    return common.forTenant(
        variables.isEmpty()
            ? (named.isEmpty() ? "" : Digest.of(named))
            : Digest.of(named, variables));
  }

  /**
   * Whether {@link #get} is known to show all that was committed before the call began. On 2,000
   * tables the stamp is most of a new question's time, and this often spares it.
   */
  boolean isCurrent(Call call) throws SQLException {
    return compared(call).get()
        || (scopes.reader().isEmpty()
            && lease.physical().isUnchangedAt(scopes.session(call).hints().lastCommit()));
  }

  void refresh() {
    refreshWanted = true;
    lease.schemaMayHaveChanged();
  }

  private Catalog check(ReadOnlyScope scope, Viewer viewer, Call call) throws SQLException {
    Cache<Version, Catalog> shared = call.shared(SHARED);
    String lastCommit = scopes.session(call).hints().lastCommit();
    Scopes.Stamp stamp = scopes.stamp(scope, call);
    long changes = stamp.changes();
    Version version = new Version(viewer, stamp.text());
    Duration spacing = stamp.took().multipliedBy(TIME_PER_CHECK);
    Catalog catalog = refreshWanted ? null : shared.getIfPresent(version);
    LastRead own = lastRead;
    if (catalog == null
        && !refreshWanted
        && own != null
        && own.version().equals(version)
        && Instant.now().isBefore(own.expires())) {
      catalog = own.catalog();
    }
    if (catalog == null) {
      // Read outside the cache's lock, so that no caller waits beyond its own deadline for another.
      catalog = read(scope, viewer, call);
      shared.put(version, catalog);
      lastRead = new LastRead(version, catalog, Instant.now().plus(LIFE));
      refreshWanted = false;
    }
    if (spacing.compareTo(TRUST) > 0) {
      lease.physical().trust(viewer, catalog, changes, lastCommit, spacing);
    } else if (settings.get(DatabaseSettings.MASK).isEmpty()) {
      // With masks every call checks, or a stored SELECT * could show a column added a moment ago.
      lease.physical().trust(viewer, catalog, changes, lastCommit, TRUST);
    }
    compared(call).set(true);
    return catalog;
  }

  private AtomicBoolean compared(Call call) {
    return call.attachment(this, AtomicBoolean::new);
  }

  /** A reader shows nothing that the caller may not see. */
  private Catalog read(ReadOnlyScope scope, Viewer viewer, Call call) throws SQLException {
    Listing listing = engine.list(scope);
    RowRules rules;
    if (scopes.reader().isPresent()) {
      Listing callers = scopes.runAsCaller(call, engine::list);
      DatabaseSession caller = scopes.session(call);
      DatabaseSession reader = engine.session(scope.connection());
      boolean same = reader.user().equals(caller.user()) && reader.role().equals(caller.role());
      rules = RowRules.forReader(listing, callers, same);
      listing.limitTo(callers);
    } else {
      rules = RowRules.of(listing);
    }
    return new Catalog(listing, viewer.searchPath(), dialect, settings, viewer.owner(), rules);
  }

  private static int weight(Catalog catalog) {
    return LEAST_WEIGHT
        + catalog.schema().tables().stream().mapToInt(t -> t.columns().size()).sum();
  }

  /** Stored plans are keyed by this digest, so its recipe must not change. */
  private Viewer viewer(DatabaseSession session) {
    Fingerprint identity =
        new Fingerprint()
            .add(session.database())
            .add(session.storage() == Storage.PRIVATE_MEMORY ? lease.physical().id() : null)
            .add(session.user())
            .add(session.role())
            .add(session.pathSetting())
            .add(scopes.reader().map(ReaderPool.Login::url).orElse(null))
            .add(scopes.reader().map(ReaderPool.Login::user).orElse(null));
    for (Setting<?> setting :
        List.of(
            DatabaseSettings.TABLES,
            DatabaseSettings.MASK,
            DatabaseSettings.SHARE,
            DatabaseSettings.FUNCTIONS)) {
      identity.add(settings.get(setting).toString());
    }
    return new Viewer(
        new Owner(
            Digest.of(
                session.database(),
                session.storage() == Storage.PRIVATE_MEMORY ? lease.physical().id() : ""),
            session.user(),
            identity.hex(),
            "",
            ""),
        session.searchPath(),
        session.storage() == Storage.LASTING ? "" : lease.physical().id());
  }
}
