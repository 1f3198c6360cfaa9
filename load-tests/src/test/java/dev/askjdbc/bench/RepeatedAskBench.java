package dev.askjdbc.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.askjdbc.testing.DistantServer;
import dev.askjdbc.testing.ScriptedModel;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A dashboard's question, whose plan is stored and whose SQL takes about 12 ms. */
class RepeatedAskBench {
  private static final String ASK = "ASK 'number of items and their total price on each shelf'";
  private static final String SQL =
      "SELECT shelf, count(*) AS items, sum(price) AS total FROM items GROUP BY shelf ORDER BY shelf";
  private static final String VIEW = "SELECT * FROM ask.shelves";

  private static final double SQL_MILLIS = 12;
  private static final int FIRST_ROWS = 400;
  private static final int WARM_UP_CALLS = 6000;

  @OnBothEngines
  void needsNoModel(Kind kind, @TempDir Path store) throws SQLException {
    try (Items items = new Items(kind, FIRST_ROWS)) {
      items.model().reply(SQL);
      Client bare = items.bare();
      Client ours = items.asking(Map.of("ask.store", store.toString()));
      ours.report(ASK);
      ours.execute("ASK.SAVE 'shelves'");
      // The race alone is too few calls for the JIT compiler, so many are made while the table is
      // small.
      for (int i = 0; i < WARM_UP_CALLS; i++) {
        ours.report(ASK);
        ours.report(VIEW);
      }
      growUntilSqlTakesItsTime(items, bare);
      new Race("A repeated ASK, " + kind)
          .enter("its SQL", () -> bare.report(SQL))
          .enter("ASK", () -> ours.report(ASK))
          .enter("saved view", () -> ours.report(VIEW))
          .run();

      assertThat(items.model().calls()).isOne();
    }
  }

  @Test
  void overANetwork(@TempDir Path store) throws SQLException, IOException {
    try (Items items = new Items(Kind.POSTGRESQL, 24_000);
        DistantServer server = new DistantServer(items.database(), Duration.ofMillis(20));
        Connection distant = DriverManager.getConnection(server.url())) {
      items.model().answer(prompt -> SQL);
      Client bare = Client.on(distant);
      Client ours =
          items.asking(distant, Map.of("ask.store", store.toString(), "ask.conversation", "off"));
      ours.report(ASK);
      ours.execute("ASK.SAVE 'shelves'");

      Map<String, Race.Lap> laps = new LinkedHashMap<>();
      laps.put("its SQL", () -> bare.report(SQL));
      laps.put("repeated ASK", () -> ours.report(ASK));
      laps.put("saved view", () -> ours.report(VIEW));
      laps.put("new question", () -> ours.report(newQuestion(items.model())));
      Race race = new Race("20 ms each way, POSTGRESQL");
      laps.forEach(race::enter);
      race.run();

      List<String> counts = new ArrayList<>();
      for (Map.Entry<String, Race.Lap> lap : laps.entrySet()) {
        counts.add(lap.getKey() + " " + mostRoundTrips(lap.getValue(), server));
      }
      Race.report("Most round trips in ten runs, POSTGRESQL", String.join(" | ", counts));
    }
  }

  /** The ratio depends on the SQL's time, and machines differ in how many rows that takes. */
  private static void growUntilSqlTakesItsTime(Items items, Client bare) throws SQLException {
    for (int rows = FIRST_ROWS; ; ) {
      double shortfall = SQL_MILLIS / Race.medianMillis(() -> bare.report(SQL));
      if (shortfall < 1.03) {
        return;
      }
      rows = (int) (rows * Math.min(Math.sqrt(shortfall), 3));
      items.growTo(rows);
    }
  }

  /** Each wording differs from those before it, so that no stored plan serves it. */
  private static String newQuestion(ScriptedModel model) {
    String name =
        Integer.toString(model.calls(), 26)
            .chars()
            .mapToObj(digit -> Character.toString('a' + Character.digit(digit, 26)))
            .collect(Collectors.joining());
    return ASK.replace("shelf'", "shelf, for report r" + name + "'");
  }

  private static int mostRoundTrips(Race.Lap lap, DistantServer server) throws SQLException {
    int most = 0;
    server.takeRoundTrips();
    for (int i = 0; i < 10; i++) {
      lap.run();
      most = Math.max(most, server.takeRoundTrips());
    }
    return most;
  }
}
