package dev.askjdbc.e2e;

import static dev.askjdbc.e2e.Shop.column;
import static dev.askjdbc.e2e.Shop.failure;
import static dev.askjdbc.e2e.Shop.first;
import static dev.askjdbc.e2e.Shop.quoted;
import static dev.askjdbc.e2e.Shop.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.askjdbc.testing.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ask.metrics} as people, tools and models use it. */
class GovernedMetricsTest {
  private static final String REVENUE = "SELECT MEASURE(revenue) AS revenue FROM ask.metrics";
  private static final String BY_HAND =
      "SELECT SUM(total) AS revenue FROM shop.orders WHERE NOT cancelled";
  private static final String MODEL =
      """
      version: "0.2.0"
      semantic_model:
        - name: sales
          datasets:
            - {name: orders, source: shop.orders}
          metrics:
            - name: takings
              expression: {dialects: [{dialect: ANSI_SQL, expression: "%s"}]}
      """;

  private Shop shop;
  private Connection connection;
  @TempDir Path folder;

  @BeforeEach
  void open() throws Exception {
    shop = new Shop(TestDatabase.Kind.DUCKDB);
    DbtShop.load(DbtShop.TARGET, shop);
    connection = connect();
  }

  @AfterEach
  void close() throws SQLException {
    shop.close();
  }

  @Test
  void anyQueryMayReadTheView() throws SQLException {
    Map.of(
            "select measure(\"revenue\") from \"ask\".\"metrics\" m;",
            BY_HAND,
            "WITH orders AS (SELECT m.sale__channel c, MEASURE(m.revenue) r FROM ask.metrics m GROUP BY 1) SELECT SUM(r) FROM orders",
            BY_HAND,
            "SELECT (" + REVENUE + ") - (" + REVENUE + " WHERE sale__channel = 'web')",
            BY_HAND + " AND channel IS DISTINCT FROM 'web'",
            "SELECT upper(sale__channel) AS c, MEASURE(buyers) * 2 AS n FROM ask.metrics GROUP BY UPPER( sale__channel ) HAVING n > 2 ORDER BY MEASURE(orders) DESC, c LIMIT 2",
            "SELECT upper(channel) c, COUNT(DISTINCT customer_id) * 2 FROM shop.orders GROUP BY 1 ORDER BY COUNT(*) DESC, c LIMIT 2",
            "SELECT sale__channel, MEASURE(orders) / SUM(MEASURE(orders)) OVER () FROM ask.metrics GROUP BY ALL ORDER BY sale__channel",
            "SELECT channel, COUNT(*) / 60 FROM shop.orders GROUP BY 1 ORDER BY 1",
            "SELECT DISTINCT customer__segment FROM ask.metrics ORDER BY 1",
            "SELECT DISTINCT segment FROM shop.customers ORDER BY 1",
            "SELECT MEASURE(orders) FROM ask.metrics WHERE customer IN (SELECT customer FROM ask.metrics GROUP BY customer HAVING MEASURE(orders) > 4)",
            "SELECT MEASURE(loyal_orders) FROM ask.metrics")
        .forEach(
            (sql, same) ->
                assertThatCode(() -> assertThat(cells(sql)).isNotEmpty().isEqualTo(cells(same)))
                    .as(sql)
                    .doesNotThrowAnyException());
    try (PreparedStatement statement =
        connection.prepareStatement(
            "SELECT MEASURE(web_share) AS share FROM ask.metrics WHERE sale__channel = ? AND metric_time >= ?")) {
      statement.setString(1, "web");
      statement.setObject(2, LocalDate.of(2025, 2, 1));
      assertThat(rows(statement.executeQuery())).containsExactly(Map.of("share", "1.0"));
    }
    assertThat(first(connection, "ASK.RUN " + quoted(REVENUE)))
        .containsEntry("ask_status", "verified")
        .hasEntrySatisfying("ask_sql", sql -> assertThat(sql).contains("SUM(orders.total)"));
    assertThat(shop.model.calls()).isZero();
  }

  @Test
  void refusesByNameWhatItCannotDo() {
    Map.of(
            "SELECT MEASURE(revenu) FROM ask.metrics", "Did you mean revenue?",
            "SELECT MEASURE(revenue) FROM ask.metrics GROUP BY item__category",
                "cannot be grouped or filtered by item__category",
            "SELECT MEASURE(weekly_buyers) FROM ask.metrics", "group by metric_time",
            "SELECT MEASURE(revenue) FROM ask.metrics GROUP BY metric_time__hour", "too fine",
            "SELECT SUM(revenue) FROM ask.metrics", "MEASURE(metric)",
            "SELECT * FROM ask.metrics", "ASK.METRICS",
            "SELECT MEASURE(revenue) FROM ask.metrics, shop.days", "alone",
            "SELECT MEASURE(revenue) FROM ask.metrics GROUP BY ROLLUP (sale__channel)", "ROLLUP",
            "SELECT sale__channel, MEASURE(revenue) FROM ask.metrics", "GROUP BY")
        .forEach((sql, cause) -> assertFails(connection, sql, "38A04", cause));
  }

  @Test
  void masksAndHiddenTablesHold() throws SQLException {
    Connection limited = connect("mask=orders.total", "tables=orders,days");
    assertFails(limited, REVENUE, "38A03", "masked");
    assertFails(
        limited,
        "SELECT MEASURE(orders) FROM ask.metrics GROUP BY customer__segment",
        "38A03",
        "may not read");
    assertThat(rows(limited, "ASK.METRICS"))
        .anySatisfy(
            row ->
                assertThat(row)
                    .containsEntry("metric", "revenue")
                    .containsEntry("problem", "It is defined on data that you may not read."))
        .anySatisfy(
            row ->
                assertThat(row)
                    .containsEntry("metric", "buyers")
                    .containsEntry(
                        "dimensions",
                        "metric_time, sale__ordered_at, sale__channel, sale__cancelled, sale, customer"));
    assertThat(column(connection, "ASK.METRICS", "problem")).hasSize(19).containsOnly("");
  }

  @Test
  void aModelChoosesAndThePlanMovesWithTheCalendar() throws SQLException {
    shop.model.reply(REVENUE + " WHERE metric_time >= :start AND metric_time < :end");
    String ask = "ASK 'What was the turnover last month?'";
    assertThat(first(connect("today=2025-03-10"), ask))
        .containsEntry("ask_status", "checked")
        .containsEntry("revenue", revenueIn(2))
        .hasEntrySatisfying(
            "ask_notes", notes -> assertThat(notes).contains("governed metric \"revenue\""));
    assertThat(shop.lastPrompt())
        .contains(
            "- revenue (Turnover)",
            "customer__region__name",
            "One row for each purchase",
            "In euros and before tax");
    assertThat(first(connect("today=2025-04-02"), ask)).containsEntry("revenue", revenueIn(3));
    assertThat(shop.model.calls()).isOne();
  }

  @Test
  void anotherWayIsSentBackOnlyIfTheMetricCanAnswer() throws SQLException {
    shop.model.reply(
        BY_HAND,
        "SELECT channel, SUM(total) FROM shop.orders GROUP BY channel",
        "SELECT sale__channel, MEASURE(revenue) FROM ask.metrics GROUP BY 1",
        "SELECT category, SUM(quantity) AS revenue FROM shop.items GROUP BY category");
    Connection alone = connect("conversation=off");
    assertThat(first(alone, "ASK 'What is our revenue?'")).containsEntry("ask_status", "verified");
    assertThat(first(alone, "ASK 'Revenue by channel'")).containsEntry("ask_status", "checked");
    assertThat(shop.lastPrompt())
        .contains("must be computed as in: SELECT MEASURE(revenue) FROM ask.metrics");
    assertThat(first(alone, "ASK 'Revenue by category'").get("ask_notes"))
        .contains("This is not the metric \"revenue\"");
    assertThat(shop.model.calls()).isEqualTo(4);
  }

  @Test
  void theScopeHidesEveryTable() throws SQLException {
    shop.model.answer(
        prompt ->
            prompt.contains("Question: Revenue") ? REVENUE : "SELECT COUNT(*) FROM shop.regions");
    Connection scoped = connect("scope=metrics", "conversation=off");
    assertThat(first(scoped, "ASK 'Revenue'")).containsEntry("ask_status", "checked");
    assertThat(shop.lastPrompt()).contains("ask.metrics").doesNotContain("region_id", "shop.");
    assertFails(scoped, "ASK 'How many regions?'", "38A01", "governed metrics");
  }

  @Test
  void analysesTakeAMetricApart() throws SQLException {
    shop.model.answer(prompt -> REVENUE + " WHERE metric_time >= :start AND metric_time < :end");
    List<Map<String, String>> parts =
        rows(connect("today=2025-03-02"), "ASK 'Why did revenue change last month?'");
    assertThat(parts.get(0).get("ask_summary")).contains(revenueIn(1), revenueIn(2));
    assertThat(parts.toString()).contains("channel");
  }

  @Test
  void theModelMayGiveAMetricTwoPeriods() throws SQLException {
    String ranges =
        "ANALYSIS: why\n```sql\n%s WHERE (metric_time >= %s AND metric_time < %s) OR (metric_time >= %s AND metric_time < %s)\n```";
    shop.model.reply(
        ranges.formatted(REVENUE, ":start", ":end", ":start2", ":end2"),
        ranges.formatted(REVENUE, "'2025-01-01'", "'2025-02-01'", "'2025-02-01'", "'2025-03-01'"));
    Connection inMay = connect("today=2025-05-02", "conversation=off");
    for (String question :
        List.of(
            "Revenue in January 2025 and February 2025: what on earth went on?",
            "Miksi tulot muuttuivat tammikuusta helmikuuhun?")) {
      assertThat(first(inMay, "ASK " + quoted(question)).get("ask_summary"))
          .contains(revenueIn(1), revenueIn(2), "January 2025", "February 2025");
    }
  }

  @Test
  void aMetricOfSeveralStepsIsRunForEachPeriod() throws SQLException {
    String balance =
        "SELECT MEASURE(closing_balance) AS balance FROM ask.metrics WHERE metric_time >= %s AND metric_time < %s";
    shop.model.answer(prompt -> balance.formatted(":start", ":end"));
    assertThat(
            first(
                    connect("today=2025-03-02"),
                    "ASK 'Why did the closing balance change last month?'")
                .get("ask_summary"))
        .contains(cells(balance.formatted("'2025-01-01'", "'2025-02-01'")).get(0))
        .contains(cells(balance.formatted("'2025-02-01'", "'2025-03-01'")).get(0));
    assertThat(
            first(
                connection,
                "ASK.RUN 'SELECT metric_time__month, MEASURE(units_per_order) FROM ask.metrics GROUP BY 1'"))
        .containsEntry(
            "ask_explanation",
            "Computes MEASURE(units_per_order) by metric_time__month, from ask.metrics.");
  }

  @Test
  void aVerifiedQueryMayUseTheView() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("shop.yaml"),
            "version: 1\nqueries:\n  - question: How did last month go?\n    sql: "
                + REVENUE
                + " WHERE metric_time >= :start AND metric_time < :end");
    assertThat(
            first(connect("knowledge=" + file, "today=2025-03-02"), "ASK 'How did last month go?'"))
        .containsEntry("ask_status", "verified")
        .containsEntry("revenue", revenueIn(2));
  }

  @Test
  void aChangedFileIsReadAgainAndABrokenOneIsNamed() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("model.yaml"), "semantic_model: [{name: sales, datasets: 3}]");
    Connection own = shop.connect("semantics=" + file);
    String sql = "SELECT MEASURE(takings) AS n FROM ask.metrics";
    assertFails(own, sql, "38A07", "model.yaml: semantic_model[0].datasets");
    Files.writeString(file, MODEL.formatted("COUNT(*)"));
    assertThat(first(own, sql)).containsEntry("n", "60");
    Files.writeString(file, MODEL.formatted("COUNT(orders.order_id) + 1"));
    assertThat(first(own, sql)).containsEntry("n", "61");
    Files.writeString(file, "semantic_model: [\n");
    assertThat(first(own, "ASK.RUN " + quoted(sql)))
        .containsEntry("n", "61")
        .hasEntrySatisfying(
            "ask_notes", notes -> assertThat(notes).contains("last good", "model.yaml:2"));
  }

  @Test
  void aKnowledgeFilesMetricsAreInTheViewToo() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("shop.yaml"),
            """
        version: 1
        joins:
          - {from: shop.orders.customer_id, to: shop.customers.customer_id}
          - {from: shop.items.order_id, to: shop.orders.order_id}
        metrics:
          kept units:
            version: 3
            time: shop.orders.ordered_at
            sql: SELECT SUM(quantity) FROM shop.items i, shop.orders WHERE i.order_id = orders.order_id AND (NOT cancelled OR total > 30)
          takings:
            version: 1
            sql: SELECT SUM(total) FROM shop.orders
        """);
    String byHand =
        """
        SELECT date_trunc('month', ordered_at)::DATE, segment,
          SUM((SELECT SUM(quantity) FROM shop.items i WHERE i.order_id = o.order_id AND (NOT cancelled OR total > 30))), SUM(total)
        FROM shop.orders o LEFT JOIN shop.customers USING (customer_id) GROUP BY 1, 2 ORDER BY 1, 2""";
    connection = shop.connect("knowledge=" + file);
    assertThat(
            cells(
                "SELECT metric_time__month, customer__segment, MEASURE(kept_units), MEASURE(takings) FROM ask.metrics GROUP BY 1, 2 ORDER BY 1, 2"))
        .isEqualTo(cells(byHand));
    Files.writeString(file, "version: 1\nmetrics: 3");
    assertFails(connection, "SELECT MEASURE(takings) FROM ask.metrics", "38A07", "shop.yaml:2");
  }

  @Test
  void ossiesOwnExampleAnswers() throws SQLException {
    Path example =
        Path.of(System.getProperty("eval.dir", "eval"), "ossie", "tpcds_semantic_model.yaml");
    assumeTrue(Files.exists(example));
    shop.database.execute(
        "CREATE SCHEMA public",
        "CREATE TABLE public.store_sales AS FROM (VALUES (1, 1, 1, 10, 2), (1, 1, 1, 30, 3), (2, 2, 2, 8, 1)) v (ss_sold_date_sk, ss_customer_sk, ss_store_sk, ss_ext_sales_price, ss_net_profit)",
        "CREATE TABLE public.date_dim AS FROM (VALUES (1, DATE '2025-01-05', 2025), (2, DATE '2025-02-05', 2025)) v (d_date_sk, d_date, d_year)",
        "CREATE TABLE public.customer AS FROM (VALUES (1, 'Ada', 'Ng'), (2, 'Ben', 'Li')) v (c_customer_sk, c_first_name, c_last_name)",
        "CREATE TABLE public.store AS FROM (VALUES (1, 'OR', 4), (2, 'WA', 1)) v (s_store_sk, s_state, s_number_employees)");
    connection = shop.connect("semantics=" + example);
    assertThat(column(connection, "ASK.METRICS", "problem")).hasSize(5).containsOnly("");
    assertThat(
            cells(
                "SELECT store__s_state, MEASURE(store_productivity) FROM ask.metrics GROUP BY 1 ORDER BY 1"))
        .hasToString("[[OR, 10.0], [WA, 8.0]]");
    assertThat(
            cells(
                "SELECT metric_time__month, customer__customer_full_name, MEASURE(total_profit) FROM ask.metrics WHERE date_dim__d_year = 2025 GROUP BY 1, 2 ORDER BY 1"))
        .hasToString("[[2025-01-01, Ada Ng, 5], [2025-02-01, Ben Li, 1]]");
    assertThat(cells("SELECT MEASURE(customer_lifetime_value) FROM ask.metrics"))
        .hasToString("[[24.0]]");
  }

  private Connection connect(String... settings) throws SQLException {
    return shop.connect(
        Stream.concat(Stream.of("semantics=" + DbtShop.TARGET), Stream.of(settings))
            .toArray(String[]::new));
  }

  private String revenueIn(int month) throws SQLException {
    return cells(BY_HAND + " AND month(ordered_at) = " + month).get(0).get(0);
  }

  private List<List<String>> cells(String sql) throws SQLException {
    return rows(connection, sql).stream().map(row -> row.values().stream().toList()).toList();
  }

  private static void assertFails(Connection on, String sql, String state, String cause) {
    SQLException failure = failure(on, sql);
    assertThat(failure.getSQLState() + " " + failure.getMessage())
        .as(sql)
        .startsWith(state)
        .contains(cause);
  }
}
