package dev.askjdbc.e2e;

import static dev.askjdbc.e2e.Shop.first;
import static dev.askjdbc.e2e.Shop.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.askjdbc.testing.TestDatabase.Kind;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An analyst keeps asking why. Jazz fell in the USA in March, and nothing else changed. */
class AnalysisConversationTest {
  private static final String WHY = "ASK 'Why did revenue drop last month?'";
  private static final String REVENUE =
      "SELECT SUM(total) AS revenue FROM bills WHERE billed >= :start AND billed < :end";

  private Shop shop;

  @BeforeEach
  void open() throws SQLException {
    shop = new Shop(Kind.POSTGRESQL);
    shop.database.execute(
        """
        CREATE TABLE reps (id int PRIMARY KEY, last_name text, postal_code text);
        CREATE TABLE genres (id int PRIMARY KEY, name text);
        CREATE TABLE bills (id serial PRIMARY KEY, billed date, country text, rep_id int REFERENCES reps, total numeric);
        CREATE TABLE bill_lines (bill_id int REFERENCES bills, genre_id int REFERENCES genres, price numeric, quantity int);
        INSERT INTO reps VALUES (1, 'Alder', 'A1'), (2, 'Alder', 'B2'), (3, 'Birch', 'C3');
        INSERT INTO genres VALUES (1, 'Rock'), (2, 'Jazz'), (3, 'Folk');
        INSERT INTO bills (billed, country, rep_id)
          SELECT d, c, r FROM generate_series(DATE '2025-02-01', DATE '2025-03-31', '1 day') d,
            unnest(ARRAY['USA', 'Canada', 'Chile']) c, generate_series(1, 3) r WHERE extract(day FROM d) <= 28 OR d = '2025-03-31';
        INSERT INTO bill_lines
          SELECT b.id, g, 2.5, CASE WHEN billed = '2025-03-31' THEN 0 WHEN g = 2 AND country = 'USA' AND billed >= '2025-03-01' THEN 1 ELSE 4 END
          FROM bills b, generate_series(1, 3) g;
        UPDATE bills SET total = (SELECT SUM(price * quantity) FROM bill_lines WHERE bill_id = bills.id)
        """);
    shop.model.answer(prompt -> REVENUE);
  }

  @AfterEach
  void close() throws SQLException {
    shop.close();
  }

  @Test
  void threeShortQuestionsReachACauseTwoLevelsDown() throws SQLException {
    Connection connection = connect();
    assertThat(summary(connection, WHY)).contains("fell by 630.0", "USA");
    assertThat(summary(connection, "ASK 'Why did USA drop?'"))
        .startsWith("Revenue for USA fell by 630.0");
    assertThat(breakdown(connection, "ASK 'And by genre?'"))
        .containsExactly("Jazz -630", "Rock 0", "Folk 0");
    assertThat(summary(connection, "ASK 'Why did Jazz fall?'"))
        .startsWith("Revenue for USA and Jazz fell by 630.0")
        .contains("from 840");
    assertThat(summary(connection, "ASK 'What about Canada?'"))
        .contains("Revenue for Canada did not change");
    assertThat(shop.model.calls()).isOne();
  }

  @Test
  void aChildTableThatDoesNotAddUpIsNotUsed() throws SQLException {
    shop.database.execute(
        "UPDATE bills SET total = total + CASE id WHEN 1 THEN 5 WHEN 2 THEN -5 ELSE 0 END");
    Connection connection = connect();
    summary(connection, WHY);
    assertThat(summary(connection, "ASK 'And by genre?'"))
        .contains("could not be broken down by genre")
        .doesNotContain("Jazz");
  }

  @Test
  void peopleAreOfferedOnlyOnRequestAndNamesakesStayApart() throws SQLException {
    Connection connection = connect();
    assertThat(Shop.column(connection, WHY, "dimension"))
        .contains("country")
        .doesNotContain("reps.last_name", "reps.postal_code");
    assertThat(breakdown(connection, "ASK 'By rep?'"))
        .containsExactly("Alder (1) -210", "Alder (2) -210", "Birch -210");
  }

  @Test
  void theKnowledgeFileNamesTheDimensionsThatMatter(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(folder.resolve("k.yaml"), "version: 1\ndimensions: [genres.name]\n");
    assertThat(Shop.column(connect("knowledge=" + file), WHY, "dimension"))
        .contains("genres.name")
        .doesNotContain("country");
  }

  @Test
  void whyAfterAComparisonAnalysesThatChange() throws SQLException {
    shop.model.answer(
        prompt ->
            prompt.contains("Give as one number")
                ? REVENUE
                : "SELECT SUM(total) FILTER (WHERE billed >= :start AND billed < :end) AS a, SUM(total) FILTER (WHERE billed >= :start2 AND billed < :end2) AS b FROM bills");
    Connection connection = connect();
    summary(connection, "ASK 'Revenue in March 2025 vs February 2025'");
    assertThat(summary(connection, "ASK 'Why?'"))
        .startsWith("Revenue fell by 630.0")
        .contains("USA");
  }

  @Test
  void theModelAsksForAnAnalysisInAnyLanguageAndItsQueryGivesThePeriod() throws SQLException {
    shop.model.answer(
        prompt ->
            "ANALYSIS: why\n```sql\nSELECT SUM(total) AS tulot FROM bills WHERE billed >= '2025-03-01' AND billed < '2025-04-01'\n```");
    Connection connection = shop.connect("today=2025-08-10");
    String question = " 'Miksi tulot laskivat maaliskuussa?'";
    assertThat(summary(connection, "ASK" + question))
        .startsWith("Tulot fell by 630.0")
        .contains("March 2025");
    assertThat(first(connection, "ASK (analysis off)" + question)).containsKey("tulot");
    assertThat(shop.model.calls()).isOne();
  }

  @Test
  void anApprovalKeepsTheAnalysisThatTheModelAskedFor() throws SQLException {
    shop.model.answer(prompt -> "ANALYSIS: why\n```sql\n" + REVENUE + "\n```");
    Connection connection = connect("conversation=off");
    String question = " 'Revenue last month: what on earth went wrong?'";
    String analysis = summary(connection, "ASK" + question);
    assertThat(analysis).startsWith("Revenue fell by 630.0");

    for (String approve : List.of("ASK.APPROVE", "ASK.APPROVE AS " + Shop.quoted(REVENUE))) {
      Shop.rows(connection, approve);
      assertThat(first(connection, "ASK" + question))
          .containsEntry("ask_summary", analysis)
          .containsEntry("ask_status", "verified");
    }
    assertThat(first(connection, "ASK.APPROVALS")).containsEntry("state", "analysis");
    assertThat(first(connection, "ASK.KNOWLEDGE 'export'").get("text")).doesNotContain("bills");

    assertThat(first(connection, "ASK (analysis off)" + question)).containsKey("revenue");
    Shop.rows(connection, "ASK.APPROVE");
    assertThat(first(connection, "ASK" + question)).containsKey("revenue");
    assertThat(shop.model.calls()).isOne();
  }

  @Test
  void twoPeriodsThatCodeCannotReadAreNeverOneSpan() throws SQLException {
    String figure = "ANALYSIS: why\n```sql\nSELECT SUM(total)%s AS tulot FROM bills%s\n```";
    String february = "billed >= '2025-02-01' AND billed < '2025-03-01'";
    String march = "billed BETWEEN '2025-03-01' AND '2025-03-31'";
    String span = figure.formatted("", " WHERE billed >= '2025-02-01' AND billed < '2025-04-01'");
    String hidden = figure.formatted(" FILTER (WHERE " + february + ")", "");
    String both = figure.formatted("", " WHERE (" + march + ") OR (" + february + ")");
    Connection connection = shop.connect("today=2025-08-10", "conversation=off");
    String question = "ASK 'Miksi tulot laskivat helmikuusta maaliskuuhun%s?'";

    for (String year : List.of("", " in 2025")) {
      for (String first : List.of(span, hidden, both)) {
        shop.model.answer(prompt -> prompt.contains("Write each of the two") ? both : first);
        Shop.rows(connection, "ASK.REFRESH");
        assertThat(summary(connection, question.formatted(year)))
            .as(first + year)
            .contains("Tulot fell by 630.0", "February 2025", "March 2025");
      }
    }

    shop.model.answer(prompt -> span);
    assertThat((Throwable) Shop.failure(connection, question.formatted(" taas")))
        .hasMessageContaining("may be one period or two");
  }

  @Test
  void retentionIsAnalysedAsItsNumeratorAndDenominator() throws SQLException {
    shop.database.execute(
        """
        CREATE TABLE logins (person int, seen date);
        INSERT INTO logins SELECT p, DATE '2025-01-15' FROM generate_series(1, 10) p;
        INSERT INTO logins SELECT p, DATE '2025-02-15' FROM generate_series(3, 22) p;
        INSERT INTO logins SELECT p, DATE '2025-03-15' FROM generate_series(18, 30) p
        """);
    shop.model.answer(
        prompt ->
            """
            WITH earlier AS (SELECT DISTINCT person FROM logins WHERE seen >= :start - INTERVAL '1 month' AND seen < :start),
            later AS (SELECT DISTINCT person FROM logins WHERE seen >= :start AND seen < :end)
            SELECT 100.0 * COUNT(l.person) / NULLIF(COUNT(*), 0) AS retention FROM earlier e LEFT JOIN later l ON l.person = e.person
            """);
    assertThat(summary(connect(), "ASK 'Why did the retention rate fall last month?'"))
        .contains("fell by 55", "numerator went from 8 to 5", "denominator from 10 to 20");
  }

  @Test
  void aSeasonIsNeitherUnusualNorATrend() throws SQLException {
    shop.database.execute(
        """
        CREATE TABLE toys (sold date, amount numeric);
        SELECT setseed(0.5);
        INSERT INTO toys SELECT d, (100 + 10 * extract(month FROM d)) * CASE extract(month FROM d) WHEN 12 THEN 3 ELSE 1 END + 40 * random()
          FROM generate_series(DATE '2022-01-01', DATE '2025-12-31', '1 day') d
        """);
    shop.model.answer(
        prompt -> "SELECT SUM(amount) FROM toys WHERE sold >= :start AND sold < :end");
    Connection connection = shop.connect("today=2026-01-10", "conversation=off");
    String unusual = "ASK 'Was toy revenue unusual last month?'";
    assertThat(summary(connection, unusual)).contains("is usual for the time of year");
    assertThat(summary(connection, "ASK 'Does toy revenue keep rising?'"))
        .contains("Allowing for the season", "no clear trend");

    shop.database.execute("UPDATE toys SET amount = amount / 3 WHERE sold >= '2025-12-01'");
    assertThat(summary(connection, unusual))
        .contains("far outside the usual range for the time of year");
  }

  private Connection connect(String... settings) throws SQLException {
    return shop.connect(
        Stream.concat(Stream.of("today=2025-04-10", "conversation=analyst"), Stream.of(settings))
            .toArray(String[]::new));
  }

  private static String summary(Connection connection, String sql) throws SQLException {
    return first(connection, sql).get("ask_summary");
  }

  private static List<String> breakdown(Connection connection, String sql) throws SQLException {
    return rows(connection, sql).stream()
        .filter(row -> row.get("analysis").equals("breakdown"))
        .map(row -> row.get("segment") + " " + new BigDecimal(row.get("change")).intValue())
        .toList();
  }
}
