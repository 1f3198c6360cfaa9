package dev.askjdbc.agent.database.engine;

import static dev.askjdbc.agent.database.engine.Fixtures.execute;
import static dev.askjdbc.agent.database.engine.Fixtures.failureOf;
import static dev.askjdbc.agent.database.engine.Fixtures.lower;
import static dev.askjdbc.testing.TestDatabase.Kind.H2;
import static dev.askjdbc.testing.TestDatabase.Kind.MARIADB;
import static dev.askjdbc.testing.TestDatabase.Kind.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.engine.Fixtures.Asker;
import dev.askjdbc.guard.Refused;
import dev.askjdbc.guard.Rule;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.schema.ForeignKey;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import dev.askjdbc.testing.TestDatabase;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogTest {
  private static final Fixtures SHOPS =
      new Fixtures(
          "CREATE TABLE people (id INTEGER PRIMARY KEY, login VARCHAR(20) UNIQUE, town VARCHAR(20), api_token VARCHAR(40), contact VARCHAR(40))",
          "INSERT INTO people VALUES (1, 'ann', 'Leeds', 'plain', 'ann@example.org'), (2, 'bo', 'York', 'words', 'unknown')",
          "CREATE VIEW renamed AS SELECT p.id, p.notes AS remark, upper(p.country) AS land FROM customers p",
          "CREATE VIEW stacked AS SELECT land, remark said FROM renamed",
          "CREATE VIEW filtered AS SELECT id FROM customers WHERE notes LIKE 'a%'",
          "CREATE VIEW starred AS SELECT * FROM customers",
          "CREATE VIEW harmless AS SELECT country, count(*) AS n FROM customers GROUP BY country");

  @AfterAll
  static void dropShops() throws SQLException {
    SHOPS.close();
  }

  @ParameterizedTest
  @EnumSource
  void readsTablesColumnsAndKeys(Kind kind) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      Asker asker = Asker.on(connection);
      assertThat(asker.tableNames())
          .containsExactlyInAnyOrder(
              "customers",
              "drafts",
              "filtered",
              "harmless",
              "nums",
              "order_items",
              "orders",
              "people",
              "products",
              "renamed",
              "stacked",
              "starred");
      assertThat(asker.table("customers").columns())
          .extracting(column -> column.kind() + (column.nullable() ? "?" : ""))
          .containsExactly(
              "INTEGER",
              "TEXT",
              "TEXT?",
              "TEXT?",
              "INTEGER?",
              "BOOLEAN",
              "TEXT?",
              "DATE",
              "TIMESTAMP?");
      assertThat(asker.column("orders", "total").kind()).isEqualTo(Column.Kind.DECIMAL);
      Table items = asker.table("order_items");
      assertThat(lower(items.primaryKey())).isEqualTo("[order_id, product_id]");
      assertThat(items.uniqueKeys()).isEmpty();
      assertThat(items.foreignKeys())
          .extracting(key -> lower(key.columns() + key.target().name() + key.targetColumns()))
          .containsExactlyInAnyOrder("[order_id]orders[id]", "[product_id]products[id]");
      assertThat(lower(asker.table("people").uniqueKeys())).isEqualTo("[[login]]");
      assertThat(asker.table("renamed").view()).isTrue();
      assertThat(asker.catalog().schema().tables()).noneMatch(Table::rowSecurity);
    }
  }

  @ParameterizedTest
  @EnumSource(mode = Mode.EXCLUDE, names = "SQLITE")
  void readsCommentsEnumsJsonAndArrays(Kind kind) throws SQLException {
    try (TestDatabase database = TestDatabase.create(kind);
        Connection connection = database.connect()) {
      if (kind == MARIADB) {
        database.execute(
            "CREATE TABLE `Odd One` (mood ENUM('it''s', 'b,c') COMMENT 'How', doc JSON) COMMENT 'What'");
      } else {
        database.execute(
            "CREATE TYPE feeling AS ENUM ('it''s', 'b,c')",
            "CREATE TABLE \"Odd One\" (mood feeling, doc JSON, list INTEGER ARRAY)",
            "COMMENT ON TABLE \"Odd One\" IS 'What'",
            "COMMENT ON COLUMN \"Odd One\".mood IS 'How'",
            "CREATE SCHEMA far",
            "CREATE TABLE far.away (n INTEGER)");
      }
      Asker asker = Asker.on(connection);
      assertThat(asker.table("odd one").name().name()).isEqualTo("Odd One");
      assertThat(asker.table("odd one").comment()).isEqualTo("What");
      assertThat(asker.column("odd one", "mood").comment()).isEqualTo("How");
      assertThat(asker.column("odd one", "mood").labels()).containsExactly("it's", "b,c");
      assertThat(asker.column("odd one", "doc").kind()).isEqualTo(Column.Kind.JSON);
      assertThat(Asker.on(connection, "mask=mood").table("odd one").toString())
          .doesNotContain("b,c");
      if (kind != MARIADB) {
        assertThat(asker.column("odd one", "list").kind()).isEqualTo(Column.Kind.ARRAY);
        assertThat(lower(asker.table("away").name())).isEqualTo("far.away");
      }
    }
  }

  @Test
  void foldsPartitions() throws SQLException {
    try (TestDatabase database = TestDatabase.create(POSTGRESQL);
        Connection connection = database.connect()) {
      database.execute(
          "CREATE TABLE log (day INTEGER PRIMARY KEY) PARTITION BY RANGE (day)",
          "CREATE TABLE log_1 PARTITION OF log FOR VALUES FROM (0) TO (9)",
          "CREATE TABLE note (day INTEGER REFERENCES log)");
      assertThat(Asker.on(connection).tableNames()).containsExactly("log", "note");
      assertThat(Asker.on(connection).table("note").foreignKeys()).hasSize(1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "DUCKDB", "MARIADB"})
  void aBrokenViewIsHarmless(Kind kind) throws SQLException {
    try (TestDatabase database = TestDatabase.create(kind);
        Connection connection = database.connect()) {
      database.execute("CREATE TABLE a (n INTEGER)", "CREATE TABLE b (n INTEGER)");
      database.execute(
          "CREATE VIEW broken AS SELECT n FROM a",
          "CREATE VIEW sound AS SELECT n FROM b",
          "DROP TABLE a");
      assertThat(Asker.on(connection).tableNames()).contains("b", "sound");
    }
  }

  @Test
  void completesSqlitesLooseForeignKeys() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      execute(connection, "CREATE TABLE Parent (A INT, B INT, PRIMARY KEY (B, A))");
      execute(
          connection,
          "CREATE TABLE child (x INT, y INT, z INT REFERENCES gone, FOREIGN KEY (x, y) REFERENCES PARENT)");
      assertThat(Asker.on(connection).table("child").foreignKeys())
          .containsExactly(
              new ForeignKey(
                  List.of("x", "y"), new TableName("main", "Parent"), List.of("B", "A")));
    }
  }

  @ParameterizedTest
  @EnumSource
  void masksFollowTheValueThroughViews(Kind kind) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      Asker asker = Asker.on(connection, "mask=Customers.NOTE*");
      assertThat(asker.masked("customers")).containsExactly("notes");
      assertThat(asker.masked("renamed")).containsExactly("remark");
      assertThat(asker.masked("stacked")).containsExactly("said");
      assertThat(asker.masked("starred")).containsExactly("notes");
      assertThat(asker.masked("filtered")).containsExactly("id");
      assertThat(asker.masked("harmless")).isEmpty();
      assertThat(Asker.on(connection, "mask=customers.notes", "tables=stacked").masked("stacked"))
          .containsExactly("said");
      assertThat(Asker.on(connection, "mask=customers.id").masked("orders"))
          .containsExactly("customer_id");
    }
  }

  @ParameterizedTest
  @EnumSource
  void masksAViewWholeIfItGoesOnToUseAMaskedOutput(Kind kind) throws SQLException {
    List<String> using =
        List.of(
            "SELECT id, notes n FROM c INTERSECT SELECT id, 'alpha' FROM c",
            "SELECT id, notes AS n FROM c EXCEPT SELECT id, 'alpha' FROM c",
            "SELECT id, notes AS n FROM c UNION SELECT id, 'alpha' FROM c",
            "SELECT id, town AS n FROM c UNION ALL SELECT id, notes FROM c ORDER BY n LIMIT 1",
            "SELECT DISTINCT id, notes AS n FROM c",
            "SELECT id, notes town FROM c ORDER BY town LIMIT 1",
            "SELECT id, notes AS n FROM c ORDER BY 2 LIMIT 1",
            "SELECT count(*) AS id, notes AS n FROM c GROUP BY 2");
    List<String> passing =
        List.of(
            "SELECT id, notes n FROM c ORDER BY id",
            "SELECT id, notes AS n FROM c UNION ALL SELECT id, town AS n FROM c",
            "SELECT id, c.notes AS n FROM c WHERE id IN (SELECT DISTINCT id FROM c WHERE id = 2)");
    try (TestDatabase database = TestDatabase.create(kind);
        Connection connection = database.connect()) {
      database.execute("CREATE TABLE c (id INTEGER, town VARCHAR(9), notes VARCHAR(9))");
      for (String query : using) {
        database.execute("CREATE VIEW using_" + using.indexOf(query) + " AS " + query);
      }
      for (String query : passing) {
        database.execute("CREATE VIEW passing_" + passing.indexOf(query) + " AS " + query);
      }
      Asker asker = Asker.on(connection, "mask=c.notes");

      assertThat(using)
          .allSatisfy(it -> assertThat(asker.masked("using_" + using.indexOf(it))).hasSize(2));
      assertThat(asker.masked("passing_0")).containsExactly("n");
      assertThat(asker.masked("passing_2")).containsExactly("n");
      // DuckDB and H2 store the sides of a union in brackets, which are not looked into.
      assertThat(asker.masked("passing_1")).hasSize(kind == Kind.DUCKDB || kind == Kind.H2 ? 2 : 1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT unnest(s), notes AS n FROM c",
        "SELECT count(*) AS k, notes AS n FROM c GROUP BY ALL",
        "SELECT id, notes AS town FROM c GROUP BY ALL HAVING town LIKE 'a%'"
      })
  void masksAViewWholeIfDuckDbShiftsOrGroupsAMaskedOutput(String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      execute(connection, "CREATE TABLE c (id INT, s STRUCT(a INT, b INT), town TEXT, notes TEXT)");
      execute(connection, "CREATE VIEW v AS " + query);
      assertThat(Asker.on(connection, "mask=c.notes").table("v").columns())
          .allMatch(column -> column.masked());
    }
  }

  @Test
  void hiddenTablesLeaveNoTraceAndIdlePatternsFail() throws SQLException {
    try (Connection connection = SHOPS.shop(H2).connect()) {
      Catalog catalog = Asker.on(connection, "tables=public.order*").catalog();
      assertThat(lower(catalog.schema().tables()))
          .contains("order_items")
          .doesNotContain("customers", "products");
      assertThat(catalog.withholds("Public.Customers")).isTrue();
      assertThat(catalog.withholds("orders") || catalog.withholds("nothing")).isFalse();
      assertThatThrownBy(() -> Asker.on(connection, "mask=notes,customers.nmae").catalog())
          .hasMessageContainingAll("customers.nmae", "CUSTOMERS.NAME");
      assertThat(failureOf(() -> Asker.on(connection, "tables=odrers").catalog()))
          .isEqualTo(Failure.BAD_INPUT);
    }
  }

  @ParameterizedTest
  @EnumSource
  void isSharedUntilTheSchemaDrifts(Kind kind) throws SQLException {
    try (Connection first = SHOPS.shop(kind).connect();
        Connection second = SHOPS.shop(kind).connect()) {
      Asker asker = Asker.on(first);
      Catalog before = asker.catalog();
      Catalog others = Asker.on(second).catalog();
      assertThat(others.identity()).isEqualTo(before.identity());
      assertThat(others == before).isEqualTo(kind != H2); // This H2 is in memory.
      assertThat(Asker.on(second, "mask=notes").catalog().identity())
          .isNotEqualTo(before.identity());

      execute(second, "INSERT INTO drafts VALUES (1)");
      asker.database().schemaMayHaveChanged();
      assertThat(asker.catalog()).isSameAs(before);

      execute(second, "ALTER TABLE drafts RENAME COLUMN n TO m");
      assertThat(asker.fault("SELECT n FROM drafts").kind())
          .isEqualTo(DatabaseError.Kind.UNKNOWN_NAME);
      assertThat(asker.column("drafts", "m")).isNotNull();
      Catalog after = asker.catalog();
      assertThat(after.fingerprint()).isNotEqualTo(before.fingerprint());
      asker.database().refresh();
      assertThat(asker.catalog()).isNotSameAs(after);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:duckdb:", "jdbc:sqlite::memory:", "jdbc:h2:mem:"})
  void databasesInMemoryShareNothing(String url) throws SQLException {
    try (Connection first = DriverManager.getConnection(url);
        Connection second = DriverManager.getConnection(url)) {
      execute(first, "CREATE TABLE t (word VARCHAR(9))", "INSERT INTO t VALUES ('first')");
      execute(second, "CREATE TABLE t (word VARCHAR(9))", "INSERT INTO t VALUES ('second')");
      assertThat(Asker.on(first).distinct("t", "word")).containsExactly("first");
      assertThat(Asker.on(second).distinct("t", "word")).containsExactly("second");
      assertThat(Asker.on(first).catalog().identity())
          .isNotEqualTo(Asker.on(second).catalog().identity());
    }
  }

  @ParameterizedTest
  @EnumSource(mode = Mode.EXCLUDE, names = "MARIADB")
  void temporaryTablesStayWithTheirConnection(Kind kind) throws SQLException {
    try (Connection first = SHOPS.shop(kind).connect();
        Connection second = SHOPS.shop(kind).connect()) {
      execute(
          first,
          "CREATE %s TEMPORARY TABLE mine (word VARCHAR(9))".formatted(kind == H2 ? "LOCAL" : ""));
      execute(first, "INSERT INTO mine VALUES ('x')");
      assertThat(Asker.on(first).distinct("mine", "word")).containsExactly("x");
      assertThat(Asker.on(first).table("mine").rowSecurity()).isTrue();
      assertThat(Asker.on(second).tableNames()).doesNotContain("mine");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | CREATE FUNCTION soundex(n integer) RETURNS integer LANGUAGE sql AS 'SELECT n'
          DUCKDB     | CREATE MACRO reverse(n) AS n
          H2         | CREATE ALIAS to_date FOR 'java.lang.Integer.signum'
          MARIADB    | CREATE FUNCTION regexp_like(n integer) RETURNS integer DETERMINISTIC RETURN n
          """)
  void aUsersFunctionCannotPassForABuiltIn(Kind kind, String create) throws SQLException {
    String sql = "SELECT %s(1)".formatted(create.split("[ (]", -1)[2]);
    try (TestDatabase database = TestDatabase.create(kind);
        Connection connection = database.connect()) {
      Asker asker = Asker.on(connection);
      asker.approve(sql);
      execute(connection, create);
      asker.database().refresh();
      assertThat(asker.catalog().guard().check(sql))
          .isInstanceOfSatisfying(
              Refused.class, refused -> assertThat(refused.rule()).isEqualTo(Rule.FUNCTION));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"share=schema", "mask=notes", "tables=orders", "functions=mine"})
  void eachVisibilitySettingIsPartOfTheIdentity(String setting) throws SQLException {
    try (Connection connection = SHOPS.shop(Kind.SQLITE).connect()) {
      assertThat(Asker.on(connection, setting).catalog().identity())
          .isNotEqualTo(Asker.on(connection).catalog().identity());
    }
  }

  @ParameterizedTest
  @EnumSource
  void sharesOnlyHarmlessValues(Kind kind) throws SQLException {
    try (Connection connection = SHOPS.shop(kind).connect()) {
      Asker asker = Asker.on(connection, "mask=notes");
      assertThat(asker.distinct("orders", "status"))
          .containsExactly("shipped", "cancelled", "pending");
      assertThat(asker.distinct("people", "town")).containsExactly("Leeds", "York");
      assertThat(asker.distinct("people", "api_token")).isEmpty();
      assertThat(asker.distinct("people", "contact")).isEmpty();
      assertThat(asker.distinct("customers", "notes")).isEmpty();
      assertThat(asker.distinct("renamed", "remark")).isEmpty();
      assertThat(Asker.on(connection, "share=schema").distinct("orders", "status")).isEmpty();
    }
  }

  @Test
  void samplingIsBoundedAndKeepsNothingUncommitted() throws SQLException {
    try (TestDatabase database = TestDatabase.create(POSTGRESQL);
        Connection connection = database.connect()) {
      database.execute(
          "CREATE VIEW huge AS SELECT 'v' || generate_series(1, 9000000000) % 3 AS word",
          "CREATE VIEW slow AS SELECT 'x' || pg_sleep(600) AS word", "CREATE TABLE t (word TEXT)");
      Asker asker = Asker.on(connection);
      assertThat(asker.distinct("huge", "word")).hasSize(3);
      assertThat(
              asker
                  .database()
                  .values(asker.call())
                  .isComplete(asker.table("huge"), asker.column("huge", "word")))
          .isFalse();
      assertThat(asker.distinct("slow", "word")).isEmpty();
      connection.setAutoCommit(false);
      execute(connection, "INSERT INTO t VALUES ('draft')");
      assertThat(asker.distinct("t", "word")).containsExactly("draft");
      connection.rollback();
      assertThat(asker.distinct("t", "word")).isEmpty();
    }
  }

  @Test
  void aCallFetchesTheCatalogOnceUnlessTheSchemaMayHaveChanged() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:")) {
      List<Call> fetchedFor = new ArrayList<>();
      Settings settings = Settings.of(Map.of(), Map.of());
      Database database =
          Database.of(
              new ConnectionLease(connection, new PhysicalConnection()),
              settings,
              (catalog, call) -> {
                fetchedFor.add(call);
                return catalog;
              });
      Call first = new Asker(database, settings).call();
      Call second = new Asker(database, settings).call();

      database.catalog(first);
      database.catalog(second);
      database.values(first);
      assertThat(fetchedFor).containsExactly(first, second);

      database.schemaMayHaveChanged();
      database.catalog(first);
      assertThat(fetchedFor).containsExactly(first, second, first);
    }
  }
}
