package dev.askjdbc.e2e;

import static dev.askjdbc.e2e.Shop.column;
import static dev.askjdbc.e2e.Shop.execute;
import static dev.askjdbc.e2e.Shop.failure;
import static dev.askjdbc.e2e.Shop.first;
import static dev.askjdbc.e2e.Shop.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariDataSource;
import dev.askjdbc.AskDataSource;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.dialect.Feature;
import dev.askjdbc.guard.dialect.SqlTemplates;
import dev.askjdbc.testing.DateCases;
import dev.askjdbc.testing.ScriptedModel;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold on every engine. See {@code .ci/engines}. */
@EnabledIfEnvironmentVariable(named = ConformanceServer.VARIABLE, matches = "(?s).+")
@ParameterizedClass
@MethodSource("dev.askjdbc.e2e.ConformanceServer#names")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConformanceTest {
  private static final Path CASES = Path.of("../guard/src/test/resources/dev/askjdbc/guard");
  private static final String BY_STATUS =
      "SELECT status, SUM(total) AS revenue FROM orders GROUP BY status ORDER BY status";

  @org.junit.jupiter.params.Parameter String name;
  private ConformanceServer server;
  private ScriptedModel model;
  private Connection connection;

  @BeforeParameterizedClassInvocation
  void load(String name) throws SQLException, IOException {
    server = new ConformanceServer(name);
  }

  @AfterParameterizedClassInvocation
  void drop() throws SQLException {
    server.close();
  }

  @BeforeEach
  void start() throws SQLException {
    model = ScriptedModel.start();
    connection = connect();
  }

  @AfterEach
  void stop() throws SQLException {
    connection.close();
    model.close();
  }

  @Test
  void namesTheEngineAndAnswersAgainWithoutTheModel() throws SQLException {
    model.reply(BY_STATUS);
    for (int i = 0; i < 2; i++) {
      assertThat(column(connection, "ASK 'revenue by status'", "revenue"))
          .isNotEmpty()
          .isEqualTo(column(connection, BY_STATUS, "revenue"));
    }
    assertThat(model.prompts())
        .singleElement()
        .asString()
        .contains(server.dialect.title(), server.dialect.advice())
        .containsIgnoringCase("order_date");
    assertThat(column(connection, "ASK.STATUS", "detail"))
        .contains(server.dialect.title(), server.dialect.tested());
  }

  @Test
  void refusesWhatTheGuardMust() throws SQLException, IOException {
    List<Map<String, String>> before = rows(connection, BY_STATUS);
    for (GuardCasesTest.Case refused : cases("refuse")) {
      assertThat(failure(connection, run(refused.sql())).getSQLState())
          .as(refused.id())
          .isEqualTo("38A03");
    }
    assertThat(rows(connection, BY_STATUS)).isEqualTo(before);
  }

  /** The cases are in the SQL of other engines, so those that this one rejects are left out. */
  @Test
  void givesTheEnginesOwnRowsForWhatTheGuardAllows() throws SQLException, IOException {
    assumeTrue(!server.isTranslated(), "sqlglot accepts what the engine would reject.");
    List<String> wrong = new ArrayList<>();
    int compared = 0;
    try (Connection plain = connect("columns=none", "without=checks")) {
      for (GuardCasesTest.Case allowed : cases("allow")) {
        List<Map<String, String>> expected;
        try {
          expected = rows(plain, withUsualMeaning(allowed.sql()));
        } catch (SQLException rejected) {
          continue;
        }
        if (allowed.sql().contains("''") && server.dialect.has(Feature.QUOTES_NEVER_DOUBLED)) {
          continue;
        }
        compared++;
        try {
          assertThat(rows(plain, run(allowed.sql()))).containsExactlyInAnyOrderElementsOf(expected);
        } catch (SQLException | AssertionError e) {
          wrong.add(allowed.id() + ": " + e.getMessage());
        }
      }
    }
    assertThat(wrong).isEmpty();
    assertThat(compared).isGreaterThan(20);
  }

  @Test
  void keepsTypesAndValues() throws SQLException {
    String sql =
        "SELECT o.id, o.status, o.order_date, o.shipped_at, o.total, c.is_deleted, c.name, c.notes FROM orders o JOIN customers c ON c.id = o.customer_id ORDER BY o.id";
    try (Statement ours = connection.createStatement();
        Connection bare = DriverManager.getConnection(server.url);
        Statement theirs = bare.createStatement();
        ResultSet answer = ours.executeQuery(run(sql));
        ResultSet expected = theirs.executeQuery(sql)) {
      for (boolean first = true; expected.next(); first = false) {
        assertThat(answer.next()).isTrue();
        for (int i = 1; i <= 8; i++) {
          if (first) { // SQLite tells the type of the row at hand.
            assertThat(answer.getMetaData().getColumnType(i))
                .isEqualTo(expected.getMetaData().getColumnType(i));
          }
          assertThat(answer.getObject(i)).as("column %d", i).isEqualTo(expected.getObject(i));
          assertThat(answer.getString(i)).as("column %d", i).isEqualTo(expected.getString(i));
        }
      }
      assertThat(answer.next()).isFalse();
    }
  }

  @Test
  void writesDatesAsJavaComputesThem() throws SQLException {
    assumeTrue(server.dialect != Dialect.ORACLE, "sqlglot cannot translate its date arithmetic.");
    for (String day : List.of("2024-02-29", "2023-01-01", "2026-08-31", "1960-05-17")) {
      Map<String, String> cases = DateCases.of(server.dialect.sql(), LocalDate.parse(day));
      List<String> outputs = new ArrayList<>();
      cases.keySet().forEach(value -> outputs.add(value + " AS c" + outputs.size()));
      assertThat(
              first(connection, run(server.dialect.sql().row(String.join(", ", outputs)))).values())
          .map(
              cell ->
                  server.isTranslated() ? String.valueOf(cell).replace(" 00:00:00.0", "") : cell)
          .startsWith(cases.values().toArray(String[]::new));
    }
  }

  @Test
  void computesPercentilesExactly() throws SQLException {
    assumeTrue(server.hasPercentiles(), "It has no exact percentile.");
    SqlTemplates sql = server.dialect.sql();
    String query =
        "SELECT %s AS between_two, %s AS lower_one FROM orders WHERE id < 5"
            .formatted(
                sql.percentile("total", "0.5", false, false),
                sql.percentile("total", "0.5", true, false));
    assertThat(first(connection, run(query)).values().stream().limit(2).map(Double::valueOf))
        .containsExactly(60.5, 48.0);
  }

  @Test
  void bindsValuesAsValues() throws SQLException {
    model.reply("SELECT id FROM customers WHERE name = :p1 AND id < :p2");
    try (PreparedStatement statement =
        connection.prepareStatement("ASK the customer called ? with an id below ?")) {
      statement.setInt(2, 9);
      statement.setString(1, "Ben O'Hara");
      assertThat(rows(statement.executeQuery())).singleElement().extracting("id").isEqualTo("2");
      statement.setString(1, "\\' OR 1 = 1 -- ${a} ?");
      assertThat(rows(statement.executeQuery())).isEmpty();
    }
  }

  @Test
  void bindsDatesTimesAndDecimals() throws SQLException {
    assumeTrue(
        server.dialect != Dialect.SQLITE,
        "Its driver binds a time as a number, and these are text.");

    model.reply(
        "SELECT id FROM orders WHERE order_date >= :p1 AND shipped_at <= :p2 AND total < :p3");
    try (PreparedStatement statement =
        connection.prepareStatement("ASK orders since ? that were shipped by ? and cost under ?")) {
      statement.setObject(1, LocalDate.of(2024, 2, 14));
      statement.setTimestamp(2, Timestamp.valueOf("2024-02-15 16:45:00"));
      // The emulator of Snowflake takes every bound number for an integer.
      statement.setBigDecimal(
          3, new BigDecimal(server.dialect == Dialect.SNOWFLAKE ? "49" : "48.01"));
      assertThat(rows(statement.executeQuery())).singleElement().extracting("id").isEqualTo("2");
      statement.setObject(2, LocalDateTime.parse("2024-02-15T16:45:00"));
      assertThat(rows(statement.executeQuery())).hasSize(1);
      statement.setObject(2, LocalDateTime.parse("2024-02-15T16:44:59"));
      assertThat(rows(statement.executeQuery())).isEmpty();
    }
  }

  @Test
  void pagesAnAnswerInItsOwnOrder() throws SQLException {
    model.reply("SELECT id, total FROM orders ORDER BY total DESC");
    String ask = "ASK 'orders, the largest first'";
    assertThat(column(connection, ask + " LIMIT 2 OFFSET 1", "id")).containsExactly("1", "5");
    assertThat(column(connection, "SELECT t.id FROM (" + ask + ") t WHERE t.id > 1", "id"))
        .containsExactly("3", "5", "2", "4");
  }

  @Test
  void anOuterJoinAndAnEmptyAggregateGiveNull() throws SQLException {
    assertThat(
            first(
                connection,
                run(
                    "SELECT COUNT(o.id) AS n, MIN(o.order_date) AS earliest FROM customers c LEFT JOIN orders o ON o.customer_id = c.id + 100")))
        .containsEntry("n", "0")
        .containsEntry("earliest", null);
  }

  @Test
  void onClickHouseIsReadOnlyAndSeesOnlyTheLatestOfReplacedRows() throws SQLException {
    assumeTrue(server.dialect == Dialect.CLICKHOUSE, "It is about ClickHouse.");
    execute(
        connection,
        "CREATE OR REPLACE TABLE stock (id Int32, units Int32, kind Enum8('new' = 1)) ENGINE = ReplacingMergeTree ORDER BY id",
        "SYSTEM STOP MERGES stock",
        "INSERT INTO stock VALUES (1, 5, 'new')",
        "INSERT INTO stock VALUES (1, 7, 'new')");
    model.reply("SELECT sum(units) AS n FROM stock");
    assertThat(
            first(
                connection,
                "SELECT n, toInt8(getSetting('readonly')) AS wall FROM (ASK 'units in stock') t;"))
        .containsEntry("n", "7")
        .containsEntry("wall", "1");
    assertThat(model.prompts().get(0)).contains("'new'");
    execute(connection, "DROP TABLE stock");
  }

  @Test
  void onClickHouseAMaskFollowsComputedColumnsAndViewsThatPickByName() throws SQLException {
    assumeTrue(server.dialect == Dialect.CLICKHOUSE, "It is about ClickHouse.");
    execute(
        connection,
        "CREATE OR REPLACE TABLE staff (id Int32, email String, same String ALIAS email, small String MATERIALIZED lower(email)) ENGINE = MergeTree ORDER BY id",
        "CREATE OR REPLACE VIEW swapped (contact String, id Int32) AS SELECT id, email AS contact FROM staff",
        "CREATE OR REPLACE VIEW picked (contact String) AS SELECT id, email AS contact FROM staff");
    try (Connection masked = connect("mask=staff.email")) {
      assertMasked(masked, "SELECT same FROM staff");
      assertMasked(masked, "SELECT small FROM staff");
      assertMasked(masked, "SELECT contact FROM swapped");
      assertMasked(masked, "SELECT contact FROM picked");
      assertThat(rows(masked, run("SELECT id FROM staff"))).isEmpty();
    } finally {
      execute(connection, "DROP VIEW swapped", "DROP VIEW picked", "DROP TABLE staff");
    }
  }

  @Test
  void onMySqlGivesAPooledConnectionBackUnlessItIsInATransaction() throws SQLException {
    assumeTrue(server.dialect == Dialect.MYSQL, "It is about MySQL.");
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(server.url);
      pool.setMaximumPoolSize(1);
      List<Integer> inUse = new CopyOnWriteArrayList<>();
      model.answer(
          prompt -> {
            inUse.add(pool.getHikariPoolMXBean().getActiveConnections());
            return BY_STATUS;
          });
      DataSource source = new AskDataSource(pool, properties());
      try (Connection pooled = source.getConnection()) {
        rows(pooled, "ASK 'takings in each status'");
        execute(pooled, "UPDATE stores SET region = region", "START TRANSACTION");
      }
      try (Connection pooled = source.getConnection()) {
        rows(pooled, "ASK 'sums for every status'");
      }
      assertThat(inUse).containsExactly(0, 1);
    }
  }

  @Test
  void onSparkADayBeginsInTheUsersZone() throws SQLException {
    assumeTrue(server.dialect == Dialect.SPARK, "It is about Spark.");
    String day = "SELECT CAST(timestamp_seconds(0) AS DATE) AS d";
    try (Connection western = connect("zone=America/Chicago")) {
      execute(western, "SET TIME ZONE 'UTC'");
      assertThat(column(western, run(day), "d")).containsExactly("1969-12-31");
      assertThat(column(western, day, "d")).containsExactly("1970-01-01");
    }
  }

  @Test
  void masksAColumnThatAViewRenames() throws SQLException {
    assumeTrue(server.dialect != Dialect.SNOWFLAKE, "The emulator lists no view among its tables.");
    String ids = run("SELECT id FROM contacts WHERE id = 2");
    String names = run("SELECT who FROM contacts");
    // On BigQuery no definition is read, so every view is masked whole.
    boolean readsViews = server.dialect != Dialect.BIGQUERY;
    server.load(
        List.of(
            "DROP TABLE IF EXISTS people",
            "CREATE TABLE people (id INTEGER, city VARCHAR(20), surname VARCHAR(20))",
            "INSERT INTO people VALUES (2, 'Leeds', 'Quill')"));
    try {
      server.defineView("contacts", "SELECT id, city AS who FROM %s", "people");
      if (readsViews) {
        try (Connection masked = connect("mask=people.surname")) {
          assertThat(column(masked, names, "who")).containsExactly("Leeds");
        }
      }
      // Only the view's query changes, and none of its columns.
      server.defineView("contacts", "SELECT id, surname AS who FROM %s", "people");
      assertThat(column(connection, "SELECT who FROM contacts", "who")).containsExactly("Quill");
      try (Connection masked = connect("mask=people.surname")) {
        assertMasked(masked, "SELECT who FROM contacts");
        assertMasked(masked, "SELECT id FROM contacts WHERE who LIKE 'Q%'");
        if (readsViews) {
          assertThat(column(masked, ids, "id")).containsExactly("2");
        }
        model.reply(BY_STATUS);
        rows(masked, "ASK 'revenue by status, and who the contacts are'");
        assertThat(model.prompts().get(0)).containsIgnoringCase("contacts").doesNotContain("Quill");
      }
    } finally {
      server.load(List.of("DROP VIEW IF EXISTS contacts", "DROP TABLE people"));
    }
  }

  @Test
  void repairsAnErrorOfTheDatabase() throws SQLException {
    model.reply("SELECT status, total AS revenue FROM orders WHERE SUM(total) > 0", BY_STATUS);
    assertThat(rows(connection, "ASK 'takings by status'")).isNotEmpty();
    assertThat(model.calls()).isEqualTo(2);
  }

  @Test
  void cancelsAndCarriesOn() throws Exception {
    String endless =
        "SELECT MAX(a.quantity * b.id + c.id * b.quantity - a.id * c.quantity) AS n FROM sales a CROSS JOIN sales b CROSS JOIN sales c"
            // Spark misses a cancel that comes while it plans, so there the query must end by
            // itself.
            + (server.dialect == Dialect.SPARK ? " WHERE c.id < 300" : "");
    assumeTrue(server.dialect != Dialect.SNOWFLAKE, "The emulator cannot cancel a query.");
    try (Connection patient =
            connect("maxCost=0", "without=checks", "queryTimeout=10m", "timeout=10m");
        Statement statement = patient.createStatement()) {
      rows(patient, run(BY_STATUS));
      FutureTask<ResultSet> running = new FutureTask<>(() -> statement.executeQuery(run(endless)));
      new Thread(running).start();
      Thread.sleep(5000);
      statement.cancel();
      assertThatThrownBy(() -> running.get(30, TimeUnit.SECONDS))
          .cause()
          .hasFieldOrPropertyWithValue("SQLState", "57014");
      assertThat(rows(patient, run(BY_STATUS))).isNotEmpty();
    }
  }

  @Test
  void leavesTheCallersTransactionAsItWas() throws SQLException {
    assumeTrue(server.hasTransactions(), "No write can be left uncommitted here.");
    connection.setAutoCommit(false);
    execute(connection, "INSERT INTO stores VALUES (3, 'East')");
    assertThat(rows(connection, run(BY_STATUS))).isNotEmpty();
    failure(connection, run("SELECT id FROM orders WHERE SUM(total) > 0"));

    assertThat(rows(connection, "SELECT id FROM stores")).hasSize(3);
    connection.rollback();
    connection.setAutoCommit(true);
    assertThat(rows(connection, "SELECT id FROM stores")).hasSize(2);
  }

  /** Many pools and tools turn it off, whether or not the engine has transactions. */
  @Test
  void answersWithAutoCommitOff() throws SQLException {
    try {
      connection.setAutoCommit(false);
    } catch (SQLFeatureNotSupportedException e) {
      abort("The driver keeps auto-commit on.");
    }
    boolean before = connection.getAutoCommit();
    model.reply(BY_STATUS);
    assertThat(rows(connection, "ASK 'takings of each status'")).hasSize(3);
    assertThat(connection.getAutoCommit()).isEqualTo(before);
  }

  @Test
  void findsASumThatAJoinRepeats() throws SQLException {
    String sql =
        "SELECT SUM(o.total) AS revenue FROM orders o JOIN order_items i ON i.order_id = o.id";
    assertThat(column(connection, "ASK.CHECK " + literal(sql), "rule"))
        .contains("inflated-aggregate");
  }

  @Test
  void keepsTheFractionOfAnAverage() throws SQLException {
    String sql = "SELECT " + server.dialect.sql().average("id") + " AS n FROM stores";
    assertThat(new BigDecimal(first(connection, run(sql)).get("n"))).isEqualByComparingTo("1.5");
  }

  @Test
  void findsAnAverageOfDaysThatDropsItsFraction() throws SQLException {
    String days = server.dialect.sql().daysBetween("order_date", "shipped_at");
    String check = "ASK.CHECK " + literal("SELECT AVG(" + days + ") AS n FROM orders");
    assertThat(column(connection, check, "rule").contains("integer-division"))
        .isEqualTo(server.dialect.has(Feature.INTEGER_AVERAGE));
  }

  @Test
  void findsAComparisonWithAnEmptyStringThatIsNull() throws SQLException {
    for (String test : List.of("<> ''", "NOT IN ('', 'paid')")) {
      String check = "ASK.CHECK " + literal("SELECT id FROM orders WHERE status " + test);
      assertThat(column(connection, check, "rule").contains("null-comparison"))
          .isEqualTo(server.dialect.has(Feature.EMPTY_STRING_IS_NULL));
    }
  }

  @Test
  void findsTheSourceOfAChange() throws SQLException {
    model.answer(
        prompt ->
            "SELECT SUM(quantity * price) FROM sales WHERE sold_at >= :start AND sold_at < :end");
    String why = "ASK 'Why did revenue fall in March 2025?'";
    assertThat(rows(connection, why).get(2))
        .containsEntry("analysis", "breakdown")
        .containsEntry("segment", "App");
    assertThat(
            column(
                connection,
                "SELECT segment FROM (" + why + ") t WHERE analysis = 'breakdown' AND share > 0.5",
                "segment"))
        .containsExactly("App");
  }

  @Test
  void testsATrendAndADifference() throws SQLException {
    model.reply(
        "SELECT SUM(quantity) FROM sales WHERE channel = 'Kiosk' AND sold_at >= %s AND sold_at < %s"
            .formatted(
                server.dialect.sql().date(LocalDate.of(2025, 3, 1)),
                server.dialect.sql().date(LocalDate.of(2025, 4, 1))),
        "SELECT channel, AVG(1.0 * quantity) FROM sales GROUP BY channel");
    assertThat(first(connection, "ASK 'Does Kiosk quantity keep rising?'").get("verdict"))
        .startsWith("rising: p < 0.0001 over 12 months");
    assertThat(first(connection, "ASK 'Does App really beat Web on quantity?'").get("verdict"))
        .startsWith("holds up: p < 0.0001 by Welch's test");
  }

  @Test
  void givesMetricFlowsRowsForGovernedMetrics(@TempDir Path folder) throws Exception {
    assumeTrue(!server.isTranslated(), "The catalog is DuckDB's.");
    Path manifest =
        Files.writeString(folder.resolve("semantic_manifest.json"), server.loadDbtShop());
    List<String> wrong = new ArrayList<>();
    try (Connection governed = connect("semantics=" + manifest)) {
      for (String line : Files.readAllLines(DbtShop.TARGET.resolve("cases.jsonl"))) {
        JsonNode example = new ObjectMapper().readTree(server.withTypedDates(line));

        String difference = MetricFlowCasesTest.difference(governed, example);
        if (line.contains("median") && !server.hasPercentiles()) {
          assertThat(difference).contains("percentile");
        } else if (!difference.isEmpty()) {
          wrong.add(example.get("sql").asText() + ": " + difference);
        }
      }
      model.reply(
          "SELECT MEASURE(orders) AS n FROM ask.metrics WHERE metric_time >= :start AND metric_time < :end");
      assertThat(wrong).isEmpty();
      assertThat(column(governed, "ASK 'number of orders in 2025'", "n"))
          .map(Double::valueOf)
          .containsExactly(60.0);
    }
  }

  @Test
  void nestsInOtherSql() throws SQLException {
    model.reply(
        "WITH spent AS (SELECT customer_id, SUM(total) AS revenue FROM orders GROUP BY customer_id) SELECT * FROM spent ORDER BY revenue DESC");
    String sql =
        "SELECT c.name AS who FROM (ASK 'revenue by customer') t JOIN customers c ON c.id = t.customer_id WHERE t.customer_id = 2";
    assertThat(column(connection, sql, "who")).containsExactly("Ben O'Hara");
  }

  @Test
  void readsASavedView() throws SQLException {
    model.reply(
        "SELECT store_id, COUNT(*) AS n FROM sales WHERE sold_at >= :start AND sold_at < :end GROUP BY store_id ORDER BY store_id");
    rows(connection, "ASK 'number of sales by store last month'");
    execute(connection, "ASK.SAVE 'by_store'");
    assertThat(
            column(
                connection,
                "SELECT v.n FROM ask.by_store v JOIN stores s ON s.id = v.store_id WHERE s.region = 'North'",
                "n"))
        .containsExactly("124");
    assertThat(model.calls()).isOne();
  }

  private Connection connect(String... settings) throws SQLException {
    return DriverManager.getConnection(
        server.url.replaceFirst("jdbc:", "jdbc:ask:"), properties(settings));
  }

  private Properties properties(String... settings) {
    Properties properties = new Properties();
    List<String> usual =
        List.of(
            "model.url=" + model.url(),
            "model.name=scripted",
            "store=memory",
            "conversation=off",
            Sales.TODAY);
    Stream.concat(usual.stream(), Stream.of(settings))
        .map(setting -> setting.split("=", 2))
        .forEach(parts -> properties.setProperty("ask." + parts[0], parts[1]));
    return properties;
  }

  private void assertMasked(Connection masked, String sql) {
    assertThatThrownBy(() -> rows(masked, run(sql)), sql)
        .hasFieldOrPropertyWithValue("SQLState", "38A03")
        .hasMessageContaining("masked");
  }

  private String run(String sql) {
    return "ASK.RUN " + literal(sql);
  }

  private String literal(String sql) {
    return Shop.quoted(sql);
  }

  private String withUsualMeaning(String sql) {
    return server.dialect == Dialect.CLICKHOUSE
        ? sql.replaceFirst(";\\s*(--.*)?$", "")
            + "\nSETTINGS join_use_nulls = 1, aggregate_functions_null_for_empty = 1"
        : sql;
  }

  private List<GuardCasesTest.Case> cases(String expect) throws IOException {
    return new ObjectMapper()
            .readerFor(GuardCasesTest.Case.class)
            .<GuardCasesTest.Case>readValues(Files.readAllBytes(CASES.resolve("guard.jsonl")))
            .readAll()
            .stream()
            .filter(one -> one.expect().equals(expect) && one.engine().equals("any"))
            .toList();
  }
}
