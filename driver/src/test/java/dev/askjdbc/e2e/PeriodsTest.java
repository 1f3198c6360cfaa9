package dev.askjdbc.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.askjdbc.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PeriodsTest {
  private static final String TOTAL = "SELECT sum(amount) AS total FROM takings WHERE ";
  private static final String MARKED = TOTAL + "taken_at >= :start AND taken_at < :end";
  private static final String HOUR =
      "SELECT EXTRACT(HOUR FROM CAST(taken_at AS %s)) AS h FROM takings WHERE amount = 1";

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "DUCKDB", "H2", "MARIADB"})
  void aDayBeginsInTheUsersZoneAndTheSessionKeepsItsOwn(TestDatabase.Kind kind) throws Exception {
    try (Shop shop = takings(kind)) {
      for (String zone : List.of("Asia/Kolkata", "+05:30")) {
        Connection connection =
            shop.connect("today=2026-04-15", "zone=" + zone, "conversation=off");
        Shop.execute(connection, utc(kind));
        shop.model.reply(
            MARKED,
            TOTAL + "taken_at >= '2026-03-01' AND taken_at < '2026-04-01'",
            "SELECT CAST(taken_at AS DATE) AS d, sum(amount) AS total FROM takings GROUP BY CAST(taken_at AS DATE) ORDER BY 1");

        assertThat(Shop.first(connection, "ASK 'Total last month (%s)'".formatted(zone)))
            .containsEntry("total", "11");
        assertThat(Shop.first(connection, "ASK 'Amount last month (%s)'".formatted(zone)))
            .containsEntry("total", "11");
        assertThat(Shop.column(connection, "ASK 'Amount by day (%s)'".formatted(zone), "d"))
            .containsExactly("2026-03-01", "2026-03-15", "2026-04-01");
        assertThat(hour(connection, kind)).isEqualTo(19);
      }
    }
  }

  @Test
  void todayIsAnOptionOfOneStatement() throws Exception {
    try (Shop shop = takings(TestDatabase.Kind.H2)) {
      Connection connection = shop.connect("today=2026-08-15", "zone=Asia/Kolkata");
      shop.model.reply(MARKED);

      assertThat(Shop.first(connection, "ASK (today '2026-04-15') 'Total last month'"))
          .containsEntry("total", "11");
      assertThat(Shop.first(connection, "ASK 'Total last month'").get("total")).isNull();
      assertThat(Shop.first(connection, "ASK (today '2026-04-02') 'Total last month'"))
          .containsEntry("total", "11");
      assertThat(shop.model.calls()).isEqualTo(1);
      assertThat((Throwable) Shop.failure(connection, "ASK (today 'soon') 'Total last month'"))
          .hasMessageContaining("a date such as");
    }
  }

  @Test
  void anAnswerAsOfAnotherDayNeverQuietlyReadsTheClock() throws Exception {
    try (Shop shop = takings(TestDatabase.Kind.POSTGRESQL)) {
      Connection connection = shop.connect("conversation=off");
      String asOf = "ASK (today '2020-01-01') 'Total so far'";
      for (String past :
          List.of(
              "taken_at < CURRENT_DATE",
              "taken_at < now()",
              "taken_at < 'today'",
              "taken_at < DATE 'yesterday'",
              "age(taken_at) > INTERVAL '1 day'")) {
        shop.model.answer(
            prompt -> TOTAL + (prompt.contains("the real day") ? "taken_at < :today" : past));
        Shop.rows(connection, "ASK.REFRESH");
        String question = "'Total so far (%s)'".formatted((char) ('a' + shop.model.calls()));
        assertThat(Shop.first(connection, "ASK " + question))
            .containsEntry("ask_status", "checked");
        assertThat(Shop.first(connection, "ASK (today '2020-01-01') " + question))
            .as(past)
            .containsEntry("total", null)
            .doesNotContainEntry("ask_status", "flagged");
      }

      shop.model.answer(prompt -> TOTAL + "taken_at < CURRENT_DATE");
      assertThat(Shop.first(connection, asOf)).containsEntry("ask_status", "flagged");
      assertThat(Shop.first(connection, "ASK 'Total so far'"))
          .containsEntry("ask_status", "checked");

      Shop.rows(connection, "ASK.APPROVE");
      Shop.rows(connection, "ASK.SAVE 'so_far'");
      assertThat(Shop.first(connection, asOf).get("ask_summary"))
          .startsWith("This may be wrong.")
          .contains("counts from the real day, not from 2020-01-01");
      assertThat(Shop.rows(connection, "SELECT * FROM ask.so_far")).hasSize(1);
      assertThat(
              (Throwable)
                  Shop.failure(shop.connect("today=2020-01-01"), "SELECT * FROM ask.so_far"))
          .hasMessageContaining("not from 2020-01-01");
    }
  }

  @Test
  void sqlitesClockIsFoundAndAWordIsNoClock() throws Exception {
    try (Shop shop = new Shop(TestDatabase.Kind.SQLITE)) {
      Connection connection = shop.connect("today=2020-01-01", "conversation=off");
      for (String label : List.of("date('now')", "date()", "strftime('%Y')", "'now'")) {
        shop.model.answer(prompt -> "SELECT " + label + " AS seen, COUNT(*) AS n FROM orders");
        Shop.rows(connection, "ASK.REFRESH");
        assertThat(Shop.first(connection, "ASK 'How many orders?'"))
            .as(label)
            .containsEntry("ask_status", label.equals("'now'") ? "checked" : "flagged");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "DUCKDB", "H2", "MARIADB"})
  void aFailedQueryLeavesTheZoneAndTheTransaction(TestDatabase.Kind kind) throws Exception {
    try (Shop shop = takings(kind)) {
      Connection connection = shop.connect("zone=Asia/Kolkata");
      Shop.execute(connection, utc(kind));
      String failing = "ASK.RUN 'SELECT (SELECT amount FROM takings) AS one'";

      assertThat((Throwable) Shop.failure(connection, failing)).isNotNull();
      assertThat(hour(connection, kind)).isEqualTo(19);

      connection.setAutoCommit(false);
      Shop.execute(connection, "DELETE FROM takings WHERE amount = 100");
      Shop.rows(connection, "ASK.RUN 'SELECT count(*) FROM takings'");
      assertThat(hour(connection, kind)).isEqualTo(19);
      connection.rollback();
      assertThat(Shop.rows(connection, "SELECT amount FROM takings")).hasSize(3);
    }
  }

  @Test
  void notesStateOnlyThePeriodsThatTheQueryUses() throws Exception {
    try (Shop shop = takings(TestDatabase.Kind.H2)) {
      Connection connection =
          shop.connect("today=2026-04-15", "conversation=off", "without=checks");
      shop.model.reply(MARKED, TOTAL + "taken_at >= '2026-02-01' AND taken_at < '2026-03-01'");

      assertThat(
              Shop.first(connection, "ASK 'Total last month, for the report due next week'")
                  .get("ask_notes"))
          .isEqualTo("\"last month\" is March 2026.");
      assertThat(Shop.first(connection, "ASK 'Total last month but one'").get("ask_notes"))
          .isNull();
    }
  }

  @Test
  void aPlanLastsWhileItsWordsAreTrue() throws Exception {
    try (Shop shop = takings(TestDatabase.Kind.H2)) {
      shop.model.reply(
          "HOW: Adds up March.\n```sql\n" + MARKED + "\n```",
          "HOW: Adds up the month.\n```sql\n" + MARKED + "\n```");
      List<Integer> calls = new ArrayList<>();

      for (String day : List.of("2026-04-15", "2026-04-30", "2026-05-01", "2026-06-01")) {
        Shop.first(shop.connect("today=" + day, "conversation=off"), "ASK 'Total last month'");
        calls.add(shop.model.calls());
      }

      assertThat(calls).containsExactly(1, 1, 2, 2);
    }
  }

  @Test
  void anAnalysisIsNotRunOnAHalfReadPeriod() throws Exception {
    try (Shop shop = takings(TestDatabase.Kind.H2)) {
      assertThat(
              (Throwable)
                  Shop.failure(
                      shop.connect(),
                      "ASK (analysis why) 'Why did takings fall last month but one?'"))
          .hasMessageContaining("period");
    }
  }

  /** In India, the first two are in March and the third is in April. */
  private static Shop takings(TestDatabase.Kind kind) throws SQLException {
    Shop shop = new Shop(kind);
    String type = kind == TestDatabase.Kind.MARIADB ? "TIMESTAMP" : "TIMESTAMP WITH TIME ZONE";
    shop.database.execute(
        utc(kind),
        "CREATE TABLE takings(taken_at %s, amount INT)".formatted(type),
        "INSERT INTO takings VALUES ('2026-02-28 19:00:00', 1), ('2026-03-15 12:00:00', 10), ('2026-03-31 19:00:00', 100)");
    return shop;
  }

  private static String utc(TestDatabase.Kind kind) {
    return kind == TestDatabase.Kind.MARIADB ? "SET time_zone = '+00:00'" : "SET TIME ZONE 'UTC'";
  }

  private static int hour(Connection connection, TestDatabase.Kind kind) throws SQLException {
    String type = kind == TestDatabase.Kind.MARIADB ? "DATETIME" : "TIMESTAMP";
    return Integer.parseInt(Shop.first(connection, HOUR.formatted(type)).get("h"));
  }
}
