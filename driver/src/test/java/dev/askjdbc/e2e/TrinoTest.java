package dev.askjdbc.e2e;

import static dev.askjdbc.e2e.Shop.column;
import static dev.askjdbc.e2e.Shop.failure;
import static dev.askjdbc.e2e.Shop.first;
import static dev.askjdbc.e2e.Shop.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.database.engine.DatabaseError.Kind;
import dev.askjdbc.testing.Calls;
import dev.askjdbc.testing.ScriptedModel;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** A real Trino server with the catalogs tpch and memory. See {@code .ci/trino}. */
@EnabledIfEnvironmentVariable(named = TrinoTest.VARIABLE, matches = ".+")
class TrinoTest {
  static final String VARIABLE = "ASKJDBC_TEST_TRINO";
  private static final String URL = System.getenv(VARIABLE);

  private final ScriptedModel model = ScriptedModel.start();
  private final List<Connection> opened = new ArrayList<>();

  @AfterEach
  void close() throws SQLException {
    for (Connection connection : opened) {
      connection.close();
    }
    model.close();
    administer(
        "DROP VIEW IF EXISTS memory.default.contacts", "DROP TABLE IF EXISTS memory.default.goals");
  }

  @Test
  void answersTheFirstTpchQueryAndRepeatsItWithoutTheModel() throws SQLException {
    String sql =
        """
        SELECT returnflag, linestatus, sum(quantity) AS quantity, count(*) AS items FROM lineitem
        WHERE shipdate <= DATE '1998-12-01' - INTERVAL '90' DAY GROUP BY 1, 2 ORDER BY 1, 2""";
    model.answer(prompt -> sql);
    Connection connection = connect("columns=none", "require=any");
    String ask =
        "ASK 'quantity and items by return flag and line status, up to 90 days before 1998-12-01'";

    assertThat(rows(connection, ask)).hasSize(4).isEqualTo(rows(connection, sql));
    assertThat(model.prompts().get(0)).contains("Trino", "lineitem");
    model.reset();
    assertThat(rows(connection, ask)).isEqualTo(rows(connection, sql));
    assertThat(model.calls()).isZero();
  }

  @Test
  void joinsAcrossCatalogsAndSeesANewTable() throws SQLException {
    Connection connection = connect("tables=tpch.tiny.*,memory.default.*");
    assertThat(rows(connection, "ASK.TABLES"))
        .extracting(table -> table.get("name"))
        .contains("region")
        .doesNotContain("goals");
    administer(
        "CREATE TABLE memory.default.goals (regionkey bigint, goal integer COMMENT 'in euros') COMMENT 'Sales goals'",
        "INSERT INTO memory.default.goals VALUES (2, 70)");
    model.reply(
        "SELECT r.name, g.goal FROM memory.default.goals g JOIN tiny.region r ON r.regionkey = g.regionkey");

    assertThat(first(connection, "ASK 'goal of each region'"))
        .containsEntry("name", "ASIA")
        .containsEntry("goal", "70");
    assertThat(model.prompts().get(0))
        .contains("memory.\"default\".goals", "Sales goals", "in euros")
        .doesNotContain("sf1");
    assertThat(failure(connection, "ASK.RUN 'SELECT count(*) FROM sf1.region'").getSQLState())
        .startsWith("38A0");
  }

  @Test
  void bindsValuesAndNestsInOrder() throws SQLException {
    Connection connection = connect("tables=tpch.tiny.*");
    String direct =
        "SELECT orderkey FROM orders WHERE orderdate < DATE '1992-03-01' AND totalprice > 1000.5 ORDER BY orderkey DESC";
    model.reply(
        "SELECT orderkey FROM orders WHERE orderdate < :p1 AND totalprice > :p2 ORDER BY orderkey DESC");
    try (PreparedStatement statement =
        connection.prepareStatement(
            "SELECT orderkey FROM (ASK keys of orders before ? and above ?, highest key first) t")) {
      statement.setObject(1, LocalDate.of(1992, 3, 1));
      statement.setBigDecimal(2, new BigDecimal("1000.5"));
      assertThat(rows(statement.executeQuery())).isNotEmpty().isEqualTo(rows(connection, direct));
    }
  }

  @Test
  void repairsAnErrorAndKeepsTheFractionOfAQuotient() throws SQLException {
    model.reply(
        "SELECT count(*) / 7 AS daily FROM orders WHERE orderdate < '1992-01-08'",
        "SELECT count(*) / 7 AS daily FROM orders WHERE orderdate < DATE '1992-01-08'",
        "SELECT 1e0 * count(*) / 7 AS daily FROM orders WHERE orderdate < DATE '1992-01-08'");
    Connection connection = connect("tables=tpch.tiny.*");
    String orders =
        first(connection, "SELECT count(*) n FROM orders WHERE orderdate < DATE '1992-01-08'")
            .get("n");

    String daily =
        first(connection, "ASK 'orders a day in the 7 days before 1992-01-08'").get("daily");

    assertThat(Double.parseDouble(daily)).isEqualTo(Double.parseDouble(orders) / 7);
    assertThat(model.prompts().get(1))
        .contains("Cannot apply operator")
        .doesNotContain("Query failed");
    assertThat(model.prompts().get(2)).contains("Multiply by 1e0 first.");
  }

  @Test
  void stopsAtTheCostCeilingAndAtTheTimeLimit() throws SQLException {
    String pairs = "SELECT max(a.comment || b.comment) FROM sf1.orders a, sf1.customer b";
    model.answer(prompt -> pairs);
    String tables = "tables=tpch.sf1.orders,tpch.sf1.customer";

    assertThat(
            failure(connect(tables, "share=schema"), "ASK 'greatest pair of comments'")
                .getMessage())
        .contains("ask.maxCost");

    Connection hurried = connect(tables, "maxCost=0", "queryTimeout=3s");
    assertThat(failure(hurried, "ASK.RUN '" + pairs + "'").getMessage())
        .contains("ask.queryTimeout");
    assertThat(column(hurried, "SELECT 1 AS one", "one")).containsExactly("1");
  }

  @Test
  void leavesTheCallersTransactionAsItWas() throws SQLException {
    for (boolean raw : List.of(true, false)) {
      Connection connection = connect("tables=tpch.tiny.*");
      connection.setAutoCommit(raw);
      execute(connection, raw ? "START TRANSACTION" : "SELECT 1");

      assertThat(
              failure(connection, "ASK.RUN 'SELECT 1e0 * (1 / regionkey) FROM region'")
                  .getMessage())
          .contains("by zero");
      assertThat(first(connection, "ASK.RUN 'SELECT count(*) AS n FROM region'"))
          .containsEntry("n", "5")
          .hasEntrySatisfying("ask_notes", notes -> assertThat(notes).contains("uncommitted"));

      assertThat(connection.getAutoCommit()).isEqualTo(raw);
      execute(connection, "COMMIT"); // Fails if there is none, or if it was aborted.
    }
    String open = "SELECT * FROM system.runtime.transactions WHERE NOT auto_commit_context";
    assertThat(rows(connect(), open)).isEmpty();
  }

  @Test
  void masksThroughAViewInAnotherCatalog() throws SQLException {
    administer("CREATE VIEW memory.default.contacts AS SELECT phone AS number FROM customer");
    Connection connection = connect("mask=tpch.tiny.customer.phone");

    assertThat(
            failure(connection, "ASK.RUN 'SELECT number FROM memory.default.contacts'")
                .getSQLState())
        .isEqualTo("38A03");
  }

  @Test
  void givesAReaderTheCallersSchemaAndZone() throws SQLException {
    Connection connection = connect("tables=tpch.sf1.*", "reader.url=" + URL);
    execute(connection, "USE sf1", "SET TIME ZONE 'Asia/Tokyo'");

    assertThat(
            first(
                connection,
                "ASK.RUN 'SELECT count(*) AS n, current_timezone() AS z FROM supplier'"))
        .containsEntry("n", "10000")
        .containsEntry("z", "Asia/Tokyo");
  }

  @Test
  void sortsErrors() throws SQLException {
    Map<String, Kind> errors =
        Map.of(
            "SELECT nope FROM region", Kind.UNKNOWN_NAME,
            "SELECT * FROM nope", Kind.UNKNOWN_NAME,
            "SELECT nope(1)", Kind.UNKNOWN_FUNCTION,
            "SELECT abs('a')", Kind.TYPE,
            "SELECT name FROM region, nation", Kind.AMBIGUOUS,
            "SELECT name, count(*) FROM region", Kind.GROUPING,
            "SELECT max(count(*)) FROM region", Kind.GROUPING,
            "SELECT 1 / 0", Kind.DIVISION_BY_ZERO,
            "SELECT FROM", Kind.SYNTAX);
    try (Connection real = DriverManager.getConnection(URL)) {
      Call call = Calls.call();
      Database database = Database.of(real, call.settings());
      errors.forEach(
          (sql, kind) ->
              assertThat(database.classify(failure(real, sql), call).kind())
                  .as(sql)
                  .isEqualTo(kind));
    }
  }

  private Connection connect(String... settings) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("ask.model.url", model.url());
    properties.setProperty("ask.store", "memory");
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      properties.setProperty("ask." + parts[0], parts[1]);
    }
    Connection connection =
        DriverManager.getConnection(URL.replaceFirst("jdbc:", "jdbc:ask:"), properties);
    opened.add(connection);
    return connection;
  }

  private static void administer(String... commands) throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL)) {
      execute(connection, commands);
    }
  }

  private static void execute(Connection connection, String... commands) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String command : commands) {
        if (statement.execute(command)) {
          rows(statement.getResultSet());
        }
      }
    }
  }
}
