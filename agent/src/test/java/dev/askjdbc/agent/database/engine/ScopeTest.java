package dev.askjdbc.agent.database.engine;

import static dev.askjdbc.agent.database.engine.Fixtures.SLOW;
import static dev.askjdbc.agent.database.engine.Fixtures.cell;
import static dev.askjdbc.agent.database.engine.Fixtures.execute;
import static dev.askjdbc.agent.database.engine.Fixtures.failureOf;
import static dev.askjdbc.agent.database.engine.Fixtures.lower;
import static dev.askjdbc.testing.TestDatabase.Kind.DUCKDB;
import static dev.askjdbc.testing.TestDatabase.Kind.H2;
import static dev.askjdbc.testing.TestDatabase.Kind.MARIADB;
import static dev.askjdbc.testing.TestDatabase.Kind.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.database.engine.Fixtures.Asker;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScopeTest {
  private static final Fixtures SHOPS = new Fixtures();

  @AfterAll
  static void dropShops() throws SQLException {
    SHOPS.close();
  }

  @ParameterizedTest
  @EnumSource
  void capsRowsInOrderAndSaysSo(Kind kind) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      Asker asker = Asker.on(connection);
      Approved query =
          asker.approve("SELECT n FROM nums WHERE n < :p2 AND n >= :p1 ORDER BY n DESC");
      List<Parameter> values =
          List.of(new Parameter(7, Types.INTEGER), new Parameter(10, Types.INTEGER));

      Rows cut = asker.database().run(query, values, 2, asker.call());
      assertThat(cut.head(9)).containsExactly(List.of(9), List.of(8));
      assertThat(cut.truncated()).isTrue();
      assertThat(asker.database().run(query, values, 3, asker.call()).truncated()).isFalse();
      assertThat(asker.database().describe(query, values, asker.call()))
          .extracting(column -> lower(column.label()))
          .containsExactly("n");
      assertThat(asker.notes()).isEmpty();

      Approved endless = asker.approve("SELECT a.n FROM nums a, nums b, nums c, nums d");
      assertThat(asker.database().run(endless, List.of(), 5, asker.call()).size()).isEqualTo(5);
    }
  }

  /** No check of the text stands in the way here: the statement goes straight into the scope. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | true  | INSERT INTO nums VALUES (1) RETURNING n
          POSTGRESQL | false | WITH gone AS (DELETE FROM nums RETURNING n) SELECT * FROM gone
          POSTGRESQL | false | DROP TABLE nums
          DUCKDB     | true  | INSERT INTO nums VALUES (1) RETURNING n
          DUCKDB     | false | DROP TABLE nums
          SQLITE     | true  | INSERT INTO nums VALUES (1) RETURNING n
          SQLITE     | false | DELETE FROM nums RETURNING n
          MARIADB    | true  | INSERT INTO nums VALUES (1) RETURNING n
          MARIADB    | true  | TRUNCATE TABLE nums
          """)
  void refusesWrites(Kind kind, boolean autoCommit, String write) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      connection.setAutoCommit(autoCommit);
      execute(connection, "INSERT INTO drafts VALUES (0)");
      Engine engine =
          Engines.of(
              Asker.on(connection).database().dialect(),
              connection,
              Asker.on(connection).settings());
      try (ReadOnlyScope scope =
          new ReadOnlyScope(engine, connection, Deadline.after(Duration.ofMinutes(1)))) {
        engine.enter(scope);
        assertThatThrownBy(() -> scope.execute(write))
            .isInstanceOfSatisfying(
                SQLException.class,
                e -> assertThat(engine.kind(e)).isEqualTo(DatabaseError.Kind.WRITE));
      }
      assertThat(cell(connection, "SELECT count(*) FROM nums")).isEqualTo("500");
      execute(connection, "DELETE FROM drafts");
    }
  }

  @ParameterizedTest
  @CsvSource({"H2, true", "H2, false", "MARIADB, false"})
  void undoesWritesThatItCannotRefuse(Kind kind, boolean autoCommit) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      if (kind == MARIADB) {
        execute(
            connection,
            "CREATE FUNCTION wipe() RETURNS INT BEGIN DELETE FROM nums; RETURN 500; END");
      }
      connection.setAutoCommit(autoCommit);
      execute(connection, "DELETE FROM drafts");
      String write =
          kind == H2 ? "SELECT count(*) FROM OLD TABLE (DELETE FROM nums)" : "SELECT wipe()";
      assertThat(Asker.on(connection).cell(write)).isEqualTo("500");
      assertThat(cell(connection, "SELECT count(*) FROM nums")).isEqualTo("500");
    }
  }

  @ParameterizedTest
  @EnumSource
  void outerSqlIsOneQuery(Kind kind) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      Asker asker = Asker.on(connection);
      for (String sql :
          List.of("SELECT 1; COMMIT; DELETE FROM nums", "/* x */ DROP TABLE nums", "")) {
        assertThat(failureOf(() -> asker.cell(sql))).isEqualTo(Failure.REFUSED);
      }
      assertThat(asker.cell("SELECT count(*), ';' FROM nums;")).isEqualTo("500");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, false", "DUCKDB, false", "H2, false", "SQLITE, false", "MARIADB, false",
    "POSTGRESQL, true", "DUCKDB, true", "H2, true", "SQLITE, true", "MARIADB, true"
  })
  void callersTransactionSurvivesFailureTimeoutAndCancel(Kind kind, boolean rawBegin)
      throws SQLException {
    SHOPS.shop(kind).execute("DELETE FROM drafts");
    try (Connection connection = SHOPS.shop(kind).connect();
        Connection other = SHOPS.shop(kind).connect()) {
      if (rawBegin) {
        execute(connection, "BEGIN");
      } else {
        connection.setAutoCommit(false);
      }
      execute(connection, "INSERT INTO drafts VALUES (1)");
      boolean autoCommit = connection.getAutoCommit();
      Asker asker = Asker.on(connection);

      assertThat(asker.tableNames()).contains("drafts");
      assertThat(asker.cell("SELECT count(*) FROM drafts")).isEqualTo(kind == DUCKDB ? "0" : "1");
      assertThat(asker.notes()).hasSize(kind == DUCKDB ? 1 : 0);
      assertThat(asker.fault("SELECT nope FROM nums").kind())
          .isEqualTo(DatabaseError.Kind.UNKNOWN_NAME);
      assertThat(Asker.on(connection, "queryTimeout=60ms").fault(SLOW).kind())
          .isEqualTo(DatabaseError.Kind.TIMEOUT);
      Call brief = asker.call(Deadline.after(Duration.ofMillis(60)));
      assertThat(failureOf(() -> asker.database().runOuter(SLOW, List.of(), 0, brief)))
          .isEqualTo(Failure.TIMEOUT);
      Call cancelled = asker.call();
      CompletableFuture.delayedExecutor(60, TimeUnit.MILLISECONDS)
          .execute(cancelled.deadline()::cancel);
      assertThat(failureOf(() -> asker.database().runOuter(SLOW, List.of(), 0, cancelled)))
          .isEqualTo(Failure.CANCELLED);

      assertThat(connection.getAutoCommit()).isEqualTo(autoCommit);
      execute(connection, "INSERT INTO drafts VALUES (2)");
      assertThat(cell(other, "SELECT count(*) FROM drafts")).isEqualTo("0");
      if (rawBegin) {
        execute(connection, "COMMIT");
      } else {
        connection.commit();
      }
      assertThat(cell(other, "SELECT count(*) FROM drafts")).isEqualTo("2");
    }
  }

  @ParameterizedTest
  @EnumSource
  void leavesAutoCommitAndOpenResultsAlone(Kind kind) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect();
        Statement statement = connection.createStatement();
        ResultSet open = statement.executeQuery("SELECT n FROM nums")) {
      assertThat(open.next()).isTrue();
      assertThat(Asker.on(connection, "queryTimeout=60ms").fault(SLOW).kind())
          .isEqualTo(DatabaseError.Kind.TIMEOUT);
      assertThat(TextRow.all(open)).hasSize(499);
      assertThat(connection.getAutoCommit()).isTrue();
      assertThat(connection.isReadOnly()).isFalse();
      execute(connection, "INSERT INTO drafts VALUES (1)", "DELETE FROM drafts");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SQLITE     | PRAGMA query_only = 1             | PRAGMA query_only      | 1
          MARIADB    | SET SESSION TRANSACTION READ ONLY | SELECT @@tx_read_only  | 1
          MARIADB    | SET autocommit = 0                | SELECT @@in_transaction + @@autocommit | 0
          POSTGRESQL | SET statement_timeout = '7s'      | SHOW statement_timeout | 7s
          """)
  void leavesSettingsAsFound(Kind kind, String set, String show, String value) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      execute(connection, set);
      assertThat(Asker.on(connection).cell("SELECT count(*) FROM nums")).isEqualTo("500");
      assertThat(cell(connection, show)).isEqualTo(value);
    }
  }

  @Test
  void beginsNoTransactionThatTheCallerDidNot() throws SQLException {
    try (Connection connection = SHOPS.shop(POSTGRESQL).connect()) {
      connection.setAutoCommit(false);
      assertThat(Asker.on(connection).tableNames()).contains("nums");
      // The driver refuses this in mid-transaction.
      connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "autosave=always&cleanupSavepoints=true",
        "autosave=conservative",
        "preferQueryMode=simple"
      })
  void holdsUnderThePostgresDriversOptions(String options) throws SQLException {
    String write = "WITH gone AS (DELETE FROM nums RETURNING n) SELECT count(*) FROM gone";
    try (Connection connection =
        DriverManager.getConnection(SHOPS.shop(POSTGRESQL).url() + "&" + options)) {
      Asker asker = Asker.on(connection);
      assertThat(asker.fault(write).kind()).isEqualTo(DatabaseError.Kind.WRITE);
      connection.setAutoCommit(false);
      execute(connection, "INSERT INTO nums VALUES (0)");
      assertThat(asker.fault(write).kind()).isEqualTo(DatabaseError.Kind.WRITE);
      assertThat(asker.cell("SELECT count(*) FROM nums")).isEqualTo("501");
      execute(connection, "INSERT INTO nums VALUES (0)");
      connection.rollback();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          POSTGRESQL | SET standard_conforming_strings = off | SELECT 'a\\', 'b' | SELECT 'a\\\\' | a\\
          MARIADB | SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI' | SELECT 'a\\\\', 'b' | SELECT 'a\\' | a\\
          """)
  void readsStringsAsTheGuardDid(Kind kind, String set, String ours, String theirs, String value)
      throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      execute(connection, set);
      Asker asker = Asker.on(connection);
      Rows rows = asker.database().run(asker.approve(ours), List.of(), 0, asker.call());
      assertThat(rows.row(0)).containsExactly(value, "b");
      assertThat(cell(connection, theirs)).isEqualTo(value);
    }
  }

  @Test
  void keepsAnsiQuotesForOuterSqlAndRefusesWhatTheyWouldMove() throws SQLException {
    try (Connection connection = SHOPS.shop(MARIADB).connect()) {
      execute(connection, "SET sql_mode = 'ANSI_QUOTES'");
      Asker asker = Asker.on(connection);
      assertThat(asker.cell("SELECT max(\"n\") FROM nums")).isEqualTo("499");
      assertThat(failureOf(() -> asker.cell("SELECT 1 AS \"a\\\", 2 -- \"")))
          .isEqualTo(Failure.REFUSED);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void letsSmallTablesWithNoStatisticsBeJoined(Kind kind) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      Asker asker = Asker.on(connection);
      for (String sql :
          List.of(
              "SELECT count(*) FROM customers a, products b, orders c, order_items d, customers e, products f",
              "WITH c AS (SELECT id FROM customers UNION ALL SELECT id FROM products) SELECT count(*) FROM c a, c b, c d, c e, (SELECT count(*) FROM orders) f",
              "SELECT (SELECT count(*) FROM products b, orders c WHERE c.id > a.id) FROM customers a JOIN (SELECT id FROM orders) d ON d.id IS NOT DISTINCT FROM a.id, products e",
              "SELECT count(*) FROM nums a JOIN nums b USING (n) JOIN nums c USING (n) JOIN nums d USING (n), nums e WHERE e.n = a.n")) {
        assertThat(asker.database().overCostCeiling(asker.approve(sql), List.of(), asker.call()))
            .as(sql)
            .isEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM nums a JOIN nums b ON a.n = b.n, nums c JOIN nums d ON c.n = d.n, nums e JOIN nums f USING (n)",
        "WITH c AS (SELECT n % 2 AS odd FROM many) SELECT count(*) FROM c a JOIN c b ON a.odd = b.odd, customers",
        "SELECT count(*) FROM (SELECT generate_series(1, 1000000000) AS n) numbers",
        "WITH RECURSIVE r (n) AS (SELECT n FROM nums UNION ALL SELECT r.n FROM r, nums a, nums b) SELECT count(*) FROM r"
      })
  void smallTablesExcuseNoCostlyQuery(String sql) throws SQLException {
    try (Connection connection = SHOPS.shop(POSTGRESQL).connect()) {
      execute(connection, "CREATE TEMP TABLE many AS SELECT generate_series(1, 50000) AS n");
      execute(connection, "ANALYZE many");
      Asker asker = Asker.on(connection, "maxCost=10000000");
      assertThat(asker.database().overCostCeiling(asker.approve(sql), List.of(), asker.call()))
          .isPresent();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "DUCKDB", "MARIADB"})
  void sendsBackAQueryFarOverTheCostCeiling(Kind kind) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      Asker asker = Asker.on(connection);
      Approved fair =
          asker.approve("SELECT count(*) FROM nums a JOIN nums b ON a.n = b.n WHERE a.n > :p1");
      List<Parameter> one = List.of(new Parameter(1, Types.INTEGER));
      assertThat(asker.database().overCostCeiling(fair, one, asker.call())).isEmpty();
      assertThat(
              asker
                  .database()
                  .overCostCeiling(fair, one, Asker.on(connection, "maxCost=10").call()))
          .isPresent();
      assertThat(
              asker
                  .database()
                  .overCostCeiling(
                      asker.approve(
                          "WITH c AS (SELECT n FROM nums) SELECT count(*) FROM c a, c b, c d, c e, c f"),
                      List.of(),
                      asker.call()))
          .isPresent();
      assertThat(asker.database().overCostCeiling(asker.approve(SLOW), List.of(), asker.call()))
          .hasValueSatisfying(advice -> assertThat(advice).contains("ask.maxCost"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void probeIsEmptyOnRefusalOrFailure(Kind kind) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      Asker asker = Asker.on(connection, "mask=notes", "queryTimeout=200ms");
      for (String sql : List.of("DELETE FROM nums", "SELECT notes FROM customers", SLOW)) {
        assertThat(asker.database().probe(sql, List.of(), 1, asker.call())).isEmpty();
      }
    }
  }

  @Test
  void duckDbKeepsAFixedCommandUntilItsConnectionCloses() throws SQLException {
    Statement kept;
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      kept = KeptStatements.with(connection, "SELECT 1", statement -> statement);
      Statement again = KeptStatements.with(connection, "SELECT 1", statement -> statement);
      assertThat(again).isSameAs(kept);
    }
    assertThat(kept.isClosed()).isTrue();
  }

  @Test
  void duckDbsSecondConnectionTakesPathAndZone() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      execute(
          connection, "CREATE SCHEMA \"Far Away\"", "CREATE TABLE \"Far Away\".t AS SELECT 7 AS n");
      execute(connection, "SET search_path = '\"Far Away\"'", "SET TimeZone = 'Asia/Tokyo'");
      connection.setAutoCommit(false);
      Asker asker = Asker.on(connection);
      assertThat(asker.catalog().schema().searchPath()).containsSubsequence("Far Away", "main");
      assertThat(asker.cell("SELECT n || current_setting('TimeZone') FROM t"))
          .isEqualTo("7Asia/Tokyo");
    }
  }

  @Test
  void anUnknownEngineWorksThroughJdbcAlone() throws SQLException {
    try (Connection connection = SHOPS.shop(POSTGRESQL).connect()) {
      Settings settings = Settings.of(Map.of(), Map.of());
      Asker asker =
          new Asker(
              new Database(
                  new ConnectionLease(connection, new PhysicalConnection()),
                  Dialect.STANDARD,
                  settings,
                  (catalog, call) -> catalog),
              settings);
      assertThat(asker.table("order_items").primaryKey()).containsExactly("order_id", "product_id");
      assertThat(asker.table("order_items").foreignKeys()).hasSize(2);
      assertThat(asker.distinct("orders", "status")).startsWith("shipped");
      assertThat(asker.fault("WITH d AS (DELETE FROM nums RETURNING n) SELECT * FROM d").kind())
          .isEqualTo(DatabaseError.Kind.WRITE);
      assertThat(connection.isReadOnly()).isFalse();
      assertThat(asker.database().walls()).contains("SELECT-only");
    }
  }
}
