package dev.askjdbc.bench;

import com.p6spy.engine.spy.P6DataSource;
import dev.askjdbc.AskDataSource;
import dev.askjdbc.testing.ScriptedModel;
import dev.askjdbc.testing.TestDatabase;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;

/**
 * A table of items, and ways to reach it. All go through one physical connection, so that no
 * contender is luckier than another in its server process or its caches.
 */
final class Items implements AutoCloseable {
  static final String ALL = "SELECT id, name, price, added FROM items";

  private final ScriptedModel model = ScriptedModel.start();
  private final TestDatabase database;
  private final Connection bare;
  private final Kind kind;
  private int rows;

  Items(Kind kind, int rows) throws SQLException {
    this.kind = kind;
    database = TestDatabase.create(kind);
    // DuckDB streams only if the first connection to a database asks for that.
    String url = kind == Kind.DUCKDB ? "jdbc:duckdb:;jdbc_stream_results=true" : database.url();
    bare = DriverManager.getConnection(url);
    execute(
        "CREATE TABLE items (id bigint, name varchar, price decimal(10, 2), added date, shelf int)",
        "CREATE TABLE arrivals (id bigint, name varchar, price decimal(10, 2))");
    growTo(rows);
  }

  void growTo(int more) throws SQLException {
    execute(
        """
        INSERT INTO items SELECT i, 'item ' || i, i %% 10000 / 100.0, DATE '2020-01-01' + (i %% 1000)::int, i %% 20
        FROM generate_series(%d, %d) g (i)"""
            .formatted(rows + 1, more),
        kind == Kind.POSTGRESQL ? "VACUUM ANALYZE" : "CHECKPOINT");
    rows = more;
  }

  void execute(String... commands) throws SQLException {
    try (Statement statement = bare.createStatement()) {
      for (String command : commands) {
        statement.execute(command);
      }
    }
  }

  TestDatabase database() {
    return database;
  }

  ScriptedModel model() {
    return model;
  }

  Client bare() {
    return Client.on(bare);
  }

  Client spied() throws SQLException {
    return Client.on(new P6DataSource(source(bare)).getConnection());
  }

  /** With the driver's default settings, but for these. */
  Client asking(Map<String, String> more) throws SQLException {
    return asking(bare, more);
  }

  /** The same, over another connection to the database. */
  Client asking(Connection real, Map<String, String> more) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("ask.model.url", model.url());
    settings.setProperty("ask.conversation", "connection");
    settings.putAll(more);
    return Client.on(new AskDataSource(source(real), settings).getConnection());
  }

  @Override
  public void close() throws SQLException {
    try (model;
        database) {
      bare.close();
    }
  }

  private static DataSource source(Connection connection) {
    return (DataSource)
        Proxy.newProxyInstance(
            Items.class.getClassLoader(),
            new Class<?>[] {DataSource.class},
            (proxy, method, arguments) -> connection);
  }
}
