package dev.askjdbc.driver.run;

import static dev.askjdbc.driver.Bench.assertFails;
import static dev.askjdbc.driver.Bench.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.askjdbc.driver.Bench;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.dialect.SqlTemplates;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table with a row for each day shows exactly which days a view reads. */
class ViewPeriodsTest {
  private static final String SPAN =
      "SELECT MIN(seen) AS earliest, MAX(seen) AS latest FROM visits WHERE ";
  private static final String MARKED = SPAN + "seen >= :start AND seen < :end";
  private static final String MARCH = "ask.today=2025-03-12";

  @RegisterExtension static final Bench bench = new Bench();

  @BeforeAll
  static void fill() throws SQLException {
    String days =
        LocalDate.of(2023, 1, 1)
            .datesUntil(LocalDate.of(2026, 6, 1))
            .map(day -> "('" + day + "')")
            .collect(Collectors.joining(", "));
    for (Kind kind : List.of(Kind.POSTGRESQL, Kind.DUCKDB, Kind.H2, Kind.SQLITE)) {
      bench
          .database(kind)
          .execute("CREATE TABLE visits (seen DATE NOT NULL)")
          .execute("INSERT INTO visits VALUES " + days);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "DUCKDB", "H2", "SQLITE"})
  void lastMonthMovesWithTheCalendar(Kind kind) throws SQLException {
    for (String draft : List.of(MARKED, SPAN + "seen BETWEEN '2025-02-01' AND '2025-02-28'")) {
      rows(bench.connect(kind), "ASK.REFRESH");
      save(bench.connect(kind, MARCH), "last month", draft);
      Connection inMay = bench.connect(kind, "ask.today=2025-05-31");

      assertThat(rows(inMay, "SELECT * FROM ask.span")).containsExactly("2025-04-01|2025-04-30");
      assertThat(exported(kind, "2025-05-31")).containsExactly("2025-04-01|2025-04-30");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yesterday",
        "last week",
        "last quarter",
        "last year",
        "in the last 30 days",
        "in the last 3 months",
        "year to date",
        "this fiscal year",
        "last fiscal quarter",
        "since January 2024"
      })
  void anExportReadsTheDaysThatTheDriverDoes(String period) throws SQLException {
    for (Kind kind : List.of(Kind.POSTGRESQL, Kind.DUCKDB)) {
      save(
          bench.connect(kind, MARCH, "ask.weekStart=sunday", "ask.fiscalYearStart=february"),
          period,
          MARKED);
      List<List<String>> spans = new ArrayList<>();
      for (String today : List.of("2025-05-31", "2026-02-01")) {
        spans.add(rows(bench.connect(kind, "ask.today=" + today), "SELECT * FROM ask.span"));
        assertThat(exported(kind, today)).isEqualTo(spans.get(spans.size() - 1));
      }
      assertThat(spans).doesNotHaveDuplicates();
    }
  }

  @Test
  void aPlanThatCannotOutliveItsDayIsRefused() {
    assertFails(
            "38A07",
            () -> save(bench.connect(Kind.H2, MARCH), "lately", SPAN + "seen > DATE '2025-03-05'"))
        .withMessageContaining("out of date");
  }

  @Test
  void anApprovalKeepsTheDraftsMarkers() throws SQLException {
    bench.drafts(SPAN + "seen <= :today");
    Connection connection = bench.connect(Kind.H2, MARCH);
    rows(connection, "ASK 'the span of past visits'");
    // The second answer comes from the stored plan.
    rows(connection, "ASK 'the span of past visits'");
    assertThat(rows(connection, "ASK.APPROVE"))
        .singleElement()
        .asString()
        .doesNotContain("today only");

    Connection inMay = bench.connect(Kind.H2, "ask.today=2025-05-31", "ask.columns=status");
    assertThat(rows(inMay, "ASK 'the span of past visits'"))
        .containsExactly("2023-01-01|2025-05-31|verified");
    assertThat(rows(inMay, "ASK.KNOWLEDGE 'export'")).singleElement().asString().contains(":today");
    rows(inMay, "ASK.SAVE 'span'");
    assertThat(exported(Kind.H2, "2025-06-03")).containsExactly("2023-01-01|2025-06-03");
  }

  @Test
  void aVerifiedQueryKeepsItsMarkers(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("knowledge.yaml"),
            """
            version: 1
            queries:
              - question: The span of visits so far
                sql: %1$s seen <= :today
              - question: The span of visits last month and after
                as_of: 2025-02-10
                sql: %1$s seen >= :start AND seen <= :today
            """
                .formatted(SPAN));
    Connection connection = bench.connect(Kind.H2, MARCH, "ask.knowledge=" + file);
    Connection inMay = bench.connect(Kind.H2, "ask.today=2025-05-31", "ask.knowledge=" + file);

    assertThat(rows(connection, "ASK 'The span of visits so far'").get(0))
        .contains("2023-01-01|2025-03-12");
    rows(connection, "ASK.SAVE 'span'");
    assertThat(rows(inMay, "SELECT * FROM ask.span")).containsExactly("2023-01-01|2025-05-31");

    rows(connection, "ASK 'The span of visits last month and after'");
    rows(connection, "ASK.SAVE 'span'");
    assertThat(rows(inMay, "SELECT * FROM ask.span")).containsExactly("2025-04-01|2025-05-31");
  }

  @Test
  void theSimpleProtocolCanSaveAndExplain() throws SQLException {
    Connection connection = bench.connect(Kind.POSTGRESQL, MARCH, "preferQueryMode=simple");
    save(connection, "last month", MARKED);

    assertThat(rows(connection, "SELECT * FROM ask.span")).containsExactly("2025-02-01|2025-02-28");
    assertThat(rows(connection, "EXPLAIN ASK 'The span of visits last month'")).isNotEmpty();
    assertThat(rows(connection, "ASK.APPROVE").get(0)).startsWith("Approved");
  }

  @Test
  void aDbtModelRunsNoTemplateFromAQuestion() throws SQLException {
    Connection connection = bench.connect(Kind.H2, MARCH);
    save(connection, "last month {{ run }}", MARKED);

    assertThat(rows(connection, "ASK.EXPORT 'span' 'dbt'"))
        .singleElement()
        .asString()
        .startsWith("{{ config(materialized='view') }}\n\n{% raw %}\n-- The span")
        .contains("CURRENT_DATE")
        .endsWith("{% endraw %}\n");
  }

  private static void save(Connection connection, String period, String draft) throws SQLException {
    bench.drafts(draft);
    rows(connection, "ASK 'The span of visits %s'".formatted(period));
    rows(connection, "ASK.SAVE 'span'");
  }

  /** Creates the exported view with the engine's clock stopped on a day, and reads it. */
  private static List<String> exported(Kind kind, String today) throws SQLException {
    Connection connection = bench.connect(kind);
    SqlTemplates sql = Dialect.valueOf(kind.name()).sql();
    String text = rows(connection, "ASK.EXPORT 'span'").get(0);
    connection.createStatement().execute("DROP VIEW IF EXISTS span");
    connection
        .createStatement()
        .execute(text.replace(sql.today(), sql.date(LocalDate.parse(today))));
    return rows(connection, "SELECT * FROM span");
  }
}
