package dev.askjdbc.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.askjdbc.AskDataSource;
import dev.askjdbc.testing.ScriptedModel;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** What plain SQL waits for while 200 callers on its pool of 10 ask a model that takes 2 s. */
class BusyPoolBench {
  private static final int CALLERS = 200;
  private static final Duration THINKING = Duration.ofSeconds(2);
  private static final String SQL = "SELECT count(*) AS n, sum(shelf) AS total FROM items";

  @Test
  void plainSqlKeepsFlowing() throws Exception {
    ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
    try (Items items = new Items(Kind.POSTGRESQL, 100);
        HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(items.database().url());
      pool.setMaximumPoolSize(10);
      pool.setConnectionTimeout(Duration.ofMinutes(2).toMillis());
      DataSource asking = new AskDataSource(pool, settings(items.model()));
      CountDownLatch allWaiting = new CountDownLatch(CALLERS);
      CountDownLatch counted = new CountDownLatch(1);
      items.model().reply(SQL).always(request -> slowly(allWaiting, counted));
      long expected = report(asking, "ASK 'number of items and the sum of their shelves'");
      plainUntil(after(THINKING), asking, expected); // Warms up.
      LongSummaryStatistics idle = plainUntil(after(THINKING), asking, expected);

      long start = System.nanoTime();
      List<Future<Long>> answers = new ArrayList<>();
      for (int i = 0; i < CALLERS; i++) {
        String ask = "ASK 'number of items and the sum of their shelves, for caller c" + i + "'";
        answers.add(callers.submit(() -> report(asking, ask)));
      }
      BooleanSupplier allAnswered = () -> answers.stream().allMatch(Future::isDone);
      LongSummaryStatistics burst =
          plainUntil(
              () -> allWaiting.getCount() == 0 || allAnswered.getAsBoolean(), asking, expected);
      int held = pool.getHikariPoolMXBean().getActiveConnections();
      LongSummaryStatistics waiting = plainUntil(after(THINKING.dividedBy(4)), asking, expected);
      counted.countDown();
      burst.combine(waiting);
      burst.combine(plainUntil(allAnswered, asking, expected));
      for (Future<Long> answer : answers) {
        assertThat(answer.get()).isEqualTo(expected);
      }
      double all = (double) (System.nanoTime() - start) / THINKING.toNanos();

      Race.report(
          "200 callers on a pool of 10",
          "%d pooled connections held while all wait for the model | all answered in x%.1f of one model call"
              .formatted(held, all));
      Race.report(
          "Plain SQL on that pool, against the idle pool",
          "while all wait, mean x%.2f | over the burst, mean x%.1f, longest x%.2f of one model call"
              .formatted(
                  waiting.getAverage() / idle.getAverage(),
                  burst.getAverage() / idle.getAverage(),
                  (double) burst.getMax() / THINKING.toNanos()));
      assertThat(held).isZero();
    } finally {
      callers.shutdownNow();
    }
  }

  /** No reply leaves before the count, however long a slow machine takes to start every caller. */
  private static ScriptedModel.Response slowly(CountDownLatch allWaiting, CountDownLatch counted) {
    return exchange -> {
      allWaiting.countDown();
      Thread.sleep(THINKING.toMillis());
      ScriptedModel.Response.text(SQL).after(counted).send(exchange);
    };
  }

  /** The times of plain queries, one after another. There is at least one. */
  private static LongSummaryStatistics plainUntil(
      BooleanSupplier done, DataSource source, long expected)
      throws SQLException, InterruptedException {
    LongSummaryStatistics nanos = new LongSummaryStatistics();
    do {
      long before = System.nanoTime();
      long found = report(source, SQL);
      nanos.accept(System.nanoTime() - before);
      assertThat(found).isEqualTo(expected);
      Thread.sleep(5);
    } while (!done.getAsBoolean());
    return nanos;
  }

  private static BooleanSupplier after(Duration time) {
    long end = System.nanoTime() + time.toNanos();
    return () -> System.nanoTime() - end > 0;
  }

  private static Properties settings(ScriptedModel model) {
    Properties settings = new Properties();
    settings.setProperty("ask.model.url", model.url());
    settings.setProperty("ask.model.concurrency", String.valueOf(CALLERS));
    settings.setProperty("ask.store", "memory");
    return settings;
  }

  private static long report(DataSource source, String sql) throws SQLException {
    try (Connection connection = source.getConnection()) {
      return new JdbcClient(connection).report(sql);
    }
  }
}
