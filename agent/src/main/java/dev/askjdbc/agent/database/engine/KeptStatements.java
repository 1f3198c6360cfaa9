package dev.askjdbc.agent.database.engine;

import com.github.benmanes.caffeine.cache.Cache;
import dev.askjdbc.agent.call.AskRuntime;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/**
 * Fixed commands that stay prepared as long as a physical connection lasts. On DuckDB, preparing
 * one costs more than running it. They are held weakly: the connection keeps them, and closes them.
 */
final class KeptStatements {
  private static final AskRuntime.Part<Cache<Connection, Cache<String, PreparedStatement>>> KEPT =
      AskRuntime.part(runtime -> AskRuntime.newCache().weakKeys().build());

  private KeptStatements() {}

  /** The statement, which the caller must not close. Its meaning may not depend on the session. */
  static PreparedStatement on(Connection connection, String sql) throws SQLException {
    Connection physical = VendorApi.innermost(connection, Connection.class);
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
