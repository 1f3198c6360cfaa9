package dev.askjdbc.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.askjdbc.testing.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Corners of governed metrics, on data small enough to work out by hand. */
class MetricEdgesTest {
  private static final String MANIFEST =
      """
      {"semantic_models": [
        {"name": "trials", "node_relation": {"alias": "trials"}, "primary_entity": "trial",
         "defaults": {"agg_time_dimension": "began"},
         "entities": [{"name": "member", "type": "foreign"}],
         "dimensions": [{"name": "began", "type": "time"},
                        {"name": "advert", "type": "categorical"},
                        {"name": "loaded", "type": "time", "is_partition": true}],
         "measures": [{"name": "trials", "agg": "sum", "expr": "1"}]},
        {"name": "fees", "node_relation": {"alias": "fees"}, "primary_entity": "fee",
         "defaults": {"agg_time_dimension": "billed"},
         "entities": [{"name": "member", "type": "foreign"}],
         "dimensions": [{"name": "billed", "type": "time", "type_params": {"time_granularity": "month"}}],
         "measures": [{"name": "fees", "agg": "sum", "expr": "1"}]},
        {"name": "members", "node_relation": {"alias": "members"},
         "entities": [{"name": "member", "type": "primary"}, {"name": "club", "type": "foreign"}],
         "dimensions": [{"name": "tier", "type": "categorical"}]},
        {"name": "clubs", "node_relation": {"alias": "clubs"},
         "entities": [{"name": "club", "type": "primary"}],
         "dimensions": [{"name": "town", "type": "categorical"},
                        {"name": "loaded", "type": "time", "is_partition": true}]}],
       "metrics": [
        {"name": "trials", "type": "simple", "type_params": {"measure": {"name": "trials"}}},
        {"name": "joined", "type": "conversion", "type_params": {"conversion_type_params": {
          "base_measure": {"name": "trials"}, "conversion_measure": {"name": "fees"},
          "entity": "member", "calculation": "conversions"}}},
        {"name": "doubled", "type": "derived",
         "type_params": {"expr": "2 * joined", "metrics": [{"name": "joined"}]}}]}
      """;

  @ParameterizedTest
  @EnumSource(names = {"DUCKDB", "POSTGRESQL"})
  void conversionsAndPartitions(TestDatabase.Kind kind, @TempDir Path folder) throws Exception {
    try (Shop shop = new Shop(kind)) {
      shop.database.execute(
          "CREATE TABLE trials (member int, began date, advert text, loaded date)",
          "INSERT INTO trials VALUES (1, '2025-03-03', 'bus', '2025-03-03'), (1, '2025-03-20', 'radio', '2025-03-20')",
          "CREATE TABLE fees (member int, billed date)",
          "INSERT INTO fees VALUES (1, '2025-03-01')",
          "CREATE TABLE members (member int, club int, tier text)",
          "INSERT INTO members VALUES (1, 7, 'gold')",
          "CREATE TABLE clubs (club int, town text, loaded date)",
          "INSERT INTO clubs VALUES (7, 'Oulu', '2025-03-03'), (7, 'Pori', '2025-03-04')");
      Path manifest = Files.writeString(folder.resolve("semantic_manifest.json"), MANIFEST);
      Connection connection = shop.connect("semantics=" + manifest);

      assertThat(by(connection, "trial__advert", "joined", ""))
          .as("the latest trial gets the credit, though fees are kept by the month")
          .containsExactly("bus null", "radio 1");
      assertThat(by(connection, "metric_time", "doubled", ""))
          .as("a bare time has the coarser grain of the two events")
          .containsExactly("2025-03-01 2");
      assertThat(by(connection, "member__club__town", "trials", "WHERE member__tier = 'gold'"))
          .as("a club that is missing from a partition does not hide its member")
          .containsExactly("Oulu 1", "null 1");
    }
  }

  private static List<String> by(Connection connection, String key, String metric, String where)
      throws SQLException {
    String sql = "SELECT %s AS k, MEASURE(%s) AS n FROM ask.metrics %s GROUP BY 1 ORDER BY 1";
    return Shop.rows(connection, sql.formatted(key, metric, where)).stream()
        .map(row -> row.get("k") + " " + row.get("n"))
        .toList();
  }
}
