package dev.askjdbc.agent.database.engine;

import com.github.benmanes.caffeine.cache.Cache;
import dev.askjdbc.agent.call.AskRuntime;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Fixed commands that stay prepared as long as a DuckDB connection lasts, since preparing one costs
 * more than running it. They are held weakly: the connection keeps them, and closes them.
 */
final class KeptStatements {
  /**
   * Where a connection lists its statements. An older driver has no such list, and a statement left
   * open there keeps the database open too, so that connecting again hangs.
   */
  private static final String OWN_STATEMENTS = "preparedStatements";

  private static final AskRuntime.Part<Cache<Connection, Cache<String, PreparedStatement>>> KEPT =
      AskRuntime.part(runtime -> AskRuntime.newCache().weakKeys().build());

  private KeptStatements() {}

  /** Uses a statement without closing it. Its meaning may not depend on the session. */
  static <T> T with(Connection connection, String sql, ReadOnlyScope.Use<T> use)
      throws SQLException {
    Optional<VendorApi.Api> keeper =
        VendorApi.api(connection, DuckDb.CONNECTION_TYPE).filter(api -> api.has(OWN_STATEMENTS));
    if (keeper.isPresent()) {
      return use.of(kept((Connection) keeper.get().target(), sql));
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return use.of(statement);
    }
  }

  private static PreparedStatement kept(Connection physical, String sql) throws SQLException {
    Cache<String, PreparedStatement> kept =
        AskRuntime.current()
            .get(KEPT)
            .get(physical, absent -> AskRuntime.newCache().weakValues().build());
    PreparedStatement statement = kept.getIfPresent(sql);
    if (statement == null || statement.isClosed()) {
      statement = physical.prepareStatement(sql);
      kept.put(sql, statement);
    }
    return statement;
  }
}
