package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.guard.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;

/**
 * Chooses a dialect's engine. Only one that needs code is named here: for any other, the file that
 * {@link DescribedEngine} reads is enough.
 */
final class Engines {
  private interface Factory {
    Engine make(Connection real, Settings settings) throws SQLException;
  }

  private static final Map<Dialect, Factory> BY_DIALECT =
      Map.ofEntries(
          Map.entry(Dialect.POSTGRESQL, (real, settings) -> new PostgreSql()),
          Map.entry(Dialect.DUCKDB, (real, settings) -> new DuckDb()),
          Map.entry(Dialect.H2, (real, settings) -> new H2()),
          Map.entry(Dialect.SQLITE, (real, settings) -> new Sqlite()),
          Map.entry(Dialect.MARIADB, (real, settings) -> new MariaDb(real.getMetaData(), settings)),
          Map.entry(Dialect.MYSQL, (real, settings) -> new MariaDb(real.getMetaData(), settings)),
          Map.entry(Dialect.TRINO, (real, settings) -> new Trino(settings)),
          Map.entry(Dialect.SNOWFLAKE, (real, settings) -> new Snowflake()),
          Map.entry(Dialect.BIGQUERY, (real, settings) -> new BigQuery()),
          Map.entry(Dialect.CLICKHOUSE, (real, settings) -> new ClickHouse()),
          Map.entry(Dialect.SPARK, (real, settings) -> new Spark(settings)));

  private Engines() {}

  static Engine of(Dialect dialect, Connection real, Settings settings) throws SQLException {
    Factory factory = BY_DIALECT.get(dialect);
    if (factory != null) {
      return factory.make(real, settings);
    }
    return EngineFile.of(dialect).isPresent() ? new DescribedEngine(dialect) : new UnlistedEngine();
  }

  /** DuckDB's driver lists its properties by opening the database, which creates its file. */
  static boolean connectsToListProperties(String url) {
    return url.toLowerCase(Locale.ROOT).contains(":duckdb:");
  }
}
