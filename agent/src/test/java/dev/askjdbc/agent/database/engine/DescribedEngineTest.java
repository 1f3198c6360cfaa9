package dev.askjdbc.agent.database.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.testing.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.ZoneId;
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
}
