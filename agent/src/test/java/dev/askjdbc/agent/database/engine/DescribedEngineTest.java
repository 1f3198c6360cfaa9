package dev.askjdbc.agent.database.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.Owner;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.catalog.RowRules;
import dev.askjdbc.agent.database.engine.Fixtures.Asker;
import dev.askjdbc.guard.Refused;
import dev.askjdbc.guard.Rule;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import dev.askjdbc.testing.TestDatabase;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The parts of engines that do not run here which another engine can run. */
class DescribedEngineTest {
  @Test
  void redshiftsKeysAreReadFromTheCatalogThatItSharesWithPostgresql() throws SQLException {
    try (TestDatabase database =
            TestDatabase.create(TestDatabase.Kind.POSTGRESQL)
                .execute(
                    "CREATE TABLE a (x INT, y INT, z INT UNIQUE, PRIMARY KEY (y, x))",
                    "CREATE TABLE b (p INT, q INT, FOREIGN KEY (q, p) REFERENCES a)");
        Connection connection = database.connect()) {
      assertThat(
              TextRow.all(connection, EngineFile.of(Dialect.REDSHIFT).orElseThrow().text("keys")))
          .filteredOn(row -> row.text(2).length() == 1)
          .map(row -> String.join(" ", row.text(3), row.text(5), row.text(7), row.text(8)).strip())
          .hasSize(5)
          .contains("UNIQUE z")
          .containsSubsequence("PRIMARY y", "PRIMARY x")
          .containsSubsequence("FOREIGN q a y", "FOREIGN p a x");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SPARK", "SNOWFLAKE"})
  void theServerSaysWhoIsConnected(Dialect dialect) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      assertThat(connection.getMetaData().getUserName()).isEmpty();
      assertThat(new DescribedEngine(dialect).session(connection).user()).isEqualTo("duckdb");
    }
  }

  /** Redshift's query for definitions runs here, and an unlisted engine reads none. */
  @ParameterizedTest
  @CsvSource({"REDSHIFT, false", "STANDARD, true"})
  void aMaskHoldsThroughAViewThatRenamesItsColumn(Dialect dialect, boolean whole)
      throws SQLException {
    try (TestDatabase database =
            TestDatabase.create(TestDatabase.Kind.POSTGRESQL)
                .execute(
                    "CREATE TABLE people (id INT, email TEXT)",
                    "CREATE VIEW contacts AS SELECT id, email AS address FROM people");
        Connection connection = database.connect()) {
      Settings settings = Settings.of(Map.of("ask.mask", "people.email"), Map.of());
      Asker asker =
          new Asker(
              new Database(
                  new ConnectionLease(connection, new PhysicalConnection()),
                  dialect,
                  settings,
                  (catalog, call) -> catalog),
              settings);
      assertThat(asker.table("contacts").columns())
          .map(Column::masked)
          .containsExactly(whole, true);
    }
  }

  @Test
  void bigQuerySaysThatItsDaysAreNotThoseOfTheZone() throws SQLException {
    BigQuery engine = new BigQuery();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        ReadOnlyScope scope =
            new ReadOnlyScope(engine, connection, Deadline.after(Duration.ofMinutes(1)))) {
      engine.useZone(scope, ZoneId.of("Etc/UTC"), "");
      assertThat(scope.zoneShortfall()).isEmpty();
      engine.useZone(scope, ZoneId.of("Asia/Tokyo"), "");
      assertThat(scope.zoneShortfall()).contains("UTC", "ask.zone");
    }
  }

  @Test
  void aDriverNeedNotKnowItsSchema() throws SQLException {
    try (Connection real = DriverManager.getConnection("jdbc:duckdb:")) {
      InvocationHandler handler =
          (proxy, method, arguments) -> {
            if (method.getName().equals("getSchema")) {
              throw new SQLFeatureNotSupportedException();
            }
            return method.invoke(real, arguments);
          };
      Connection connection =
          (Connection)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(), new Class<?>[] {Connection.class}, handler);
      assertThat(new BigQuery().session(connection).searchPath()).containsExactly("memory.");
    }
  }

  @Test
  void aViewWhoseDefinitionIsWithheldIsMaskedWhole() {
    Catalog catalog = withView(Dialect.SQLSERVER, "");
    assertThat(catalog.guard().check("SELECT address FROM contacts"))
        .isInstanceOfSatisfying(Refused.class, it -> assertThat(it.rule()).isEqualTo(Rule.MASKED));
    assertThat(catalog.schema().tables()).allMatch(Table::rowSecurity);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CLICKHOUSE | COLUMNS('mai') APPLY upper | true
          CLICKHOUSE | toString(tuple(*))         | true
          CLICKHOUSE | count(*)                   | false
          SPARK      | own_function(*)            | true
          SNOWFLAKE  | $1                         | true
          SNOWFLAKE  | OBJECT_CONSTRUCT(*)        | true
          SQLSERVER  | CHECKSUM(*)                | true
          SQLSERVER  | COUNT_BIG(*)               | false
          """)
  void aMaskHoldsWhereAColumnIsReadWithoutItsName(Dialect dialect, String output, boolean masked) {
    String query =
        "SELECT %s FROM %s.%s".formatted(output, dialect.quote("dbo"), dialect.quote("people"));
    Catalog catalog = withView(dialect, query);
    assertThat(catalog.guard().check(query) instanceof Refused).isEqualTo(masked);
    assertThat(catalog.schema().tablesCalled("contacts").get(0).columns())
        .map(Column::masked)
        .containsExactly(masked);
  }

  @ParameterizedTest
  @CsvSource({
    "UTC, UTC",
    "+02:00, Etc/GMT-2",
    "-08:00, Etc/GMT+8",
    "+05:30, +05:30",
    "Asia/Tokyo, Asia/Tokyo"
  })
  void aZoneIsNamedAsTheTimeZoneDatabaseDoes(String zone, String name) {
    assertThat(ZoneNames.listed(ZoneId.of(zone))).isEqualTo(name);
    assertThat(ZoneId.of(name).getRules()).isEqualTo(ZoneId.of(zone).getRules());
  }

  /** A table whose one column is masked, and a view of one column with this definition. */
  private static Catalog withView(Dialect dialect, String definition) {
    Listing listing = new Listing();
    CatalogQueries.addTables(
        listing,
        List.of(
            new TextRow(List.of("dbo", "people", "0", "", "", "1")),
            new TextRow(List.of("dbo", "contacts", "1", "", definition, "1"))));
    listing.column(new TableName("dbo", "people"), "email", "varchar", true, "", List.of());
    listing.column(new TableName("dbo", "contacts"), "address", "varchar", true, "", List.of());
    return new Catalog(
        listing,
        List.of("dbo"),
        dialect,
        Settings.of(Map.of("ask.mask", "people.email"), Map.of()),
        new Owner("", "", "", "", ""),
        RowRules.of(listing));
  }
}
