package dev.askjdbc.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.askjdbc.AskDataSource;
import dev.askjdbc.testing.DistantServer;
import dev.askjdbc.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How often an answer waits for PostgreSQL, which over a network is most of what it costs. */
class RoundTripsTest {
  private static final String BY_SHELF =
      "SELECT shelf, sum(price) AS total FROM items GROUP BY shelf ORDER BY shelf";

  private final Shop shop = new Shop(TestDatabase.Kind.POSTGRESQL);
  private final DistantServer server = new DistantServer(shop.database, Duration.ofMillis(2));

  RoundTripsTest() throws SQLException, IOException {
    shop.database.execute(
        "CREATE TABLE items (id int PRIMARY KEY, shelf int, price numeric, is_deleted boolean)",
        "INSERT INTO items VALUES (1, 1, 10, false), (2, 1, 20, true), (3, 2, 5, false)");
  }

  @AfterEach
  void close() throws SQLException, IOException {
    try (server) {
      shop.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"true, zone=UTC", "false, zone=Asia/Tokyo", "true, mask=customers.name"})
  void aRepeatedAskTakesTwo(boolean autoCommit, String setting) throws SQLException {
    Connection connection = connect(setting);
    connection.setAutoCommit(autoCommit);
    shop.model.reply(BY_SHELF);
    String ask = "ASK 'total price on each shelf'";
    Shop.rows(connection, ask);
    Shop.rows(connection, ask);
    shop.database.execute("INSERT INTO items VALUES (4, 1, 7, true)");

    server.takeRoundTrips();
    Map<String, String> answer = Shop.first(connection, ask);

    assertThat(server.takeRoundTrips()).isEqualTo(2);
    assertThat(answer).containsEntry("total", "37");
    assertThat(answer.get("ask_notes")).contains("include 2 ", "is_deleted");
    assertThat(Shop.first(connection, "SHOW transaction_read_only")).containsValue("off");
  }

  @Test
  void insideATransactionTheSavepointTakesTwoMore() throws SQLException {
    Connection connection = connect();
    shop.model.reply(BY_SHELF);
    String ask = "ASK 'total price on each shelf'";
    Shop.rows(connection, ask);
    Shop.execute(connection, "BEGIN", "INSERT INTO items VALUES (4, 1, 7, true)");
    Shop.rows(connection, ask);

    server.takeRoundTrips();
    assertThat(Shop.first(connection, ask)).containsEntry("total", "37");
    // The check of the catalog, if it falls due, has a savepoint of its own.
    assertThat(server.takeRoundTrips()).isIn(4, 6);
  }

  @Test
  void aSavedViewTakesTwoAndMayOutgrowThem() throws SQLException {
    Connection connection = connect();
    shop.model.reply(BY_SHELF);
    Shop.execute(connection, "ASK 'total price on each shelf'", "ASK.SAVE 'shelves'");
    String query = "SELECT * FROM ask.shelves ORDER BY shelf DESC";
    List<Map<String, String>> first = Shop.rows(connection, query);
    Shop.rows(connection, query);

    server.takeRoundTrips();
    assertThat(Shop.rows(connection, query)).hasSize(2).isEqualTo(first);
    assertThat(server.takeRoundTrips()).isEqualTo(2);

    shop.database.execute("INSERT INTO items SELECT i, i, 1 FROM generate_series(4, 10004) i");
    assertThat(Shop.rows(connection, query)).hasSize(10_003);
  }

  @ParameterizedTest
  @ValueSource(strings = {"autosave=never", "autosave=always&cleanupSavepoints=true"})
  void whatTravelsTogetherIsStillReadOnly(String options) throws SQLException {
    shop.database.execute(
        "CREATE SEQUENCE tickets",
        "CREATE VIEW stock AS SELECT id, shelf, CASE WHEN id > 3 THEN nextval('tickets') ELSE price END AS price, is_deleted FROM items");
    Connection connection = shop.connectTo(shop.url() + "&" + options);
    shop.model.answer(prompt -> BY_SHELF.replace("items", "stock"));
    String ask = "ASK 'total price of the stock on each shelf'";
    Shop.execute(connection, ask, "ASK.SAVE 'shelves'", "SELECT * FROM ask.shelves");
    shop.database.execute("INSERT INTO items VALUES (4, 1, 7, false)");

    assertThat(Shop.failure(connection, ask).getMessage()).contains("refused");
    assertThat(Shop.failure(connection, "SELECT * FROM ask.shelves").getSQLState())
        .isEqualTo("25006");
    assertThat(Shop.first(connection, "SELECT nextval('tickets') AS n")).containsEntry("n", "1");
  }

  @Test
  void aBackslashEndsNoStringThatTheGuardSawWhole() throws SQLException {
    Connection connection = connect();
    Shop.execute(connection, "SET standard_conforming_strings = off");
    String second = "; COMMIT; DELETE FROM items; SELECT ";
    String sql = "SELECT 'a\\' AS a, '" + second + "' AS b FROM items";

    assertThat(Shop.first(connection, "ASK.RUN " + Shop.quoted(sql))).containsEntry("b", second);
    assertThat(Shop.rows(connection, "SELECT id FROM items")).hasSize(3);
  }

  @Test
  void aProbeThatFailsDoesNotCostTheAnswer() throws SQLException {
    shop.database.execute(
        "CREATE VIEW stock AS SELECT id, shelf, price, 10 / id > 5 AS is_deleted FROM items");
    Connection connection = connect();
    shop.model.reply(BY_SHELF.replace("items", "stock"));
    String ask = "ASK 'total price of the stock on each shelf'";
    assertThat(Shop.first(connection, ask).get("ask_notes")).contains("is_deleted");
    shop.database.execute("INSERT INTO items VALUES (0, 1, 7, false)");

    assertThat(Shop.first(connection, ask)).containsEntry("total", "37");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          number of customers | SELECT count(*) AS n FROM customers
          order total by country | SELECT c.country, sum(o.total) AS total FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.country ORDER BY total DESC
          top 2 products by revenue | SELECT p.name, sum(i.quantity * i.unit_price) AS revenue FROM order_items i JOIN products p ON p.id = i.product_id JOIN orders o ON o.id = i.order_id GROUP BY p.name ORDER BY revenue DESC LIMIT 2
          order total by segment in 2024 | SELECT c.segment, sum(o.total) AS total FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.order_date >= DATE '2024-01-01' AND o.order_date < DATE '2025-01-01' GROUP BY c.segment
          """)
  void aNewQuestionOnAWarmCatalogTakesAtMostSix(String question, String sql) throws SQLException {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(server.url());
      pool.setMaximumPoolSize(1);
      assertAtMostSix(connect("conversation=off"), "show the " + question, question, sql);
      try (Connection pooled = new AskDataSource(pool, shop.settings()).getConnection()) {
        assertAtMostSix(pooled, "give the " + question, "the " + question, sql);
      }
    }
  }

  private void assertAtMostSix(Connection connection, String warming, String question, String sql)
      throws SQLException {
    shop.model.answer(prompt -> sql);
    Shop.rows(connection, "ASK '" + warming + "'");

    server.takeRoundTrips();
    shop.model.reset().answer(prompt -> sql);
    Shop.rows(connection, "ASK '" + question + "'");

    assertThat(shop.model.calls()).isOne();
    assertThat(server.takeRoundTrips()).isLessThanOrEqualTo(6);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1",
        "BEGIN",
        "BEGIN ISOLATION LEVEL READ COMMITTED; CREATE TEMP TABLE notes (id int)"
      })
  void aNewQuestionSeesATableThatWasMadeAMomentAgo(String before) throws SQLException {
    Connection connection = connect("conversation=off");
    shop.model.answer(prompt -> "SELECT count(*) AS n FROM customers");
    Shop.execute(connection, before, "ASK 'number of customers'", "ASK 'count of customers'");
    shop.database.execute("CREATE TABLE depots (id int, capacity int)");
    shop.model.reset().answer(prompt -> "SELECT count(*) AS n FROM depots");

    Shop.rows(connection, "ASK 'number of depots'");

    assertThat(shop.model.prompts()).singleElement().asString().contains("capacity");
  }

  @Test
  void aWriterThatBeganLongAgoCannotHideItsNewTable() throws SQLException {
    Connection connection = connect("conversation=off");
    shop.model.answer(prompt -> "SELECT count(*) AS n FROM customers");
    try (Connection writer = shop.database.connect()) {
      Shop.execute(writer, "BEGIN", "CREATE TABLE depots (id int, capacity int)");
      shop.database.execute("INSERT INTO items VALUES (4, 1, 7, true)");
      Shop.execute(connection, "ASK 'number of customers'", "ASK 'count of customers'");
      Shop.execute(writer, "COMMIT");
    }
    shop.model.reset().answer(prompt -> "SELECT count(*) AS n FROM depots");

    Shop.rows(connection, "ASK 'number of depots'");

    assertThat(shop.model.prompts()).singleElement().asString().contains("capacity");
  }

  private Connection connect(String... settings) throws SQLException {
    return shop.connectTo(server.url().replaceFirst("jdbc:", "jdbc:ask:"), settings);
  }
}
