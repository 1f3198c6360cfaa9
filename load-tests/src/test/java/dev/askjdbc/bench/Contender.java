package dev.askjdbc.bench;

import com.zaxxer.hikari.HikariDataSource;
import dev.askjdbc.AskDataSource;
import dev.askjdbc.clients.asking.Grid;
import dev.askjdbc.testing.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;

/** Something that answers a question from a database: we, or the {@link Rival}. */
interface Contender {
  Grid ask(String question) throws SQLException;

  static Contender ours(DataSource asking) {
    return question -> run(asking, "ASK '" + question.replace("'", "''") + "'");
  }

  static HikariDataSource pool(TestDatabase database) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(database.url());
    pool.setMaximumPoolSize(2);
    return pool;
  }

  /** It gives only an answer's own columns, as the rival does. */
  static DataSource asking(DataSource pool, Map<String, String> model) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("ask.store", "memory");
    settings.setProperty("ask.columns", "none");
    settings.setProperty("ask.timeout", "10m");
    settings.putAll(model);
    return new AskDataSource(pool, settings);
  }

  static Grid run(DataSource source, String sql) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(sql)) {
      return Grid.read(results, Rival.MOST_ROWS);
    }
  }
}
