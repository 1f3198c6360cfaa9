package dev.askjdbc.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.askjdbc.testing.TestDatabase;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Compares {@code ask.metrics} with the rows that MetricFlow gave. Each folder has a manifest, its
 * data and its cases: our own dbt project's, and any under {@code metricflow} in {@code eval.dir}.
 */
class MetricFlowCasesTest {
  private static final Path CASES = Path.of(System.getProperty("eval.dir", "eval"), "metricflow");
  private static final MathContext DIGITS = new MathContext(7);

  @ParameterizedTest
  @EnumSource(
      value = TestDatabase.Kind.class,
      names = {"DUCKDB", "POSTGRESQL"})
  void givesMetricFlowsRows(TestDatabase.Kind kind) throws Exception {

    SoftAssertions softly = new SoftAssertions();
    try (Stream<Path> shared = Files.isDirectory(CASES) ? Files.list(CASES) : Stream.empty()) {
      for (Path folder :
          Stream.concat(Stream.of(DbtShop.TARGET), shared).filter(Files::isDirectory).toList()) {
        try (Shop shop = new Shop(kind)) {
          DbtShop.load(folder, shop);
          Connection connection =
              shop.connect("semantics=" + folder.resolve("semantic_manifest.json"));
          for (String line : Files.readAllLines(folder.resolve("cases.jsonl"))) {
            JsonNode example = new ObjectMapper().readTree(line);
            softly
                .assertThat(difference(connection, example))
                .as(example.get("sql").asText())
                .isEmpty();
          }
        }
      }
    }
    softly.assertAll();
  }

  /** Empty if the rows are the same, in any order. */
  static String difference(Connection connection, JsonNode example) {
    List<String> missing = new ArrayList<>();
    example
        .get("rows")
        .forEach(
            row ->
                missing.add(
                    row.valueStream()
                        .map(
                            cell ->
                                cell(
                                    cell.isNull()
                                        ? null
                                        : cell.isNumber() ? cell.numberValue() : cell.asText()))
                        .toList()
                        .toString()));
    List<String> extra = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(example.get("sql").asText())) {
      while (rows.next()) {
        List<String> cells = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          cells.add(cell(rows.getObject(i)));
        }
        if (!missing.remove(cells.toString())) {
          extra.add(cells.toString());
        }
      }
    } catch (SQLException e) {
      return String.valueOf(e.getMessage());
    }
    return missing.isEmpty() && extra.isEmpty()
        ? ""
        : "%d missing, as %s; %d extra, as %s"
            .formatted(
                missing.size(),
                missing.stream().sorted().limit(2).toList(),
                extra.size(),
                extra.stream().sorted().limit(2).toList());
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof Number) {
      // Rounding twice keeps the last bit of a sum from deciding a tie.
      return new BigDecimal(value.toString())
          .setScale(12, RoundingMode.HALF_UP)
          .round(new MathContext(12))
          .round(DIGITS)
          .stripTrailingZeros()
          .toPlainString();
    }
    return String.valueOf(value).replaceFirst("^(\\d{4}-\\d\\d-\\d\\d)[ T].*", "$1");
  }
}
