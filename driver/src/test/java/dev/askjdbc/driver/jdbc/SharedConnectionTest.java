package dev.askjdbc.driver.jdbc;

import static dev.askjdbc.driver.Bench.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.askjdbc.AskDataSource;
import dev.askjdbc.agent.database.engine.ConnectionLease;
import dev.askjdbc.agent.database.engine.ConnectionLock;
import dev.askjdbc.driver.Bench;
import dev.askjdbc.testing.TestDatabase;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One thread works on a connection while another asks. */
class SharedConnectionTest {
  private static final String ASK = "ASK 'revenue by region'";
  private static final int ASKS = 12;
  private static final String[] UNLIMITED = {
    "ask.maxCost=0", "ask.queryTimeout=10m", "ask.timeout=10m"
  };

  /**
   * H2 calls {@link Scope#hold} from inside the scope, which keeps it open for as long as a test
   * likes.
   */
  private static final Semaphore HOLDING = new Semaphore(0);

  private static final Semaphore LET_GO = new Semaphore(0);

  @RegisterExtension static final Bench bench = new Bench();

  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void stopThreads() {
    threads.shutdownNow();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "DUCKDB", "H2", "SQLITE", "MARIADB"})
  void everyAcknowledgedRowLasts(Kind kind) throws Exception {
    bench.database(kind).execute("CREATE TABLE written (n INTEGER PRIMARY KEY)");
    for (boolean autoCommit : List.of(true, false)) {
      Connection connection = bench.connect(kind);
      connection.createStatement().execute("DELETE FROM written");
      connection.setAutoCommit(autoCommit);
      int acknowledged = writeBesideAsks(connection, connection, autoCommit);

      assertThat(rows(bench.connect(kind), "SELECT count(*) FROM written"))
          .as("auto-commit %s", autoCommit)
          .containsExactly("" + acknowledged);
      connection.close();
    }
  }

  @Test
  void twoWrappersOfOneConnectionTakeTurnsToo() throws Exception {
    try (TestDatabase database =
            TestDatabase.create(Kind.H2).load("/dev/askjdbc/driver/sales.sql");
        Connection real = database.execute("CREATE TABLE written (n INTEGER)").connect()) {
      DataSource source = new AskDataSource(poolOf(real), bench.settings());

      int acknowledged = writeBesideAsks(source.getConnection(), source.getConnection(), true);

      assertThat(rows(real, "SELECT count(*) FROM written")).containsExactly("" + acknowledged);
    }
  }

  @Test
  void transactionsAndUpdatableRowsWaitButCancelDoesNot() throws Exception {
    bench
        .database(Kind.H2)
        .execute(
            "CREATE ALIAS hold FOR '" + Scope.class.getName() + ".hold'",
            "CREATE TABLE edited (n INTEGER PRIMARY KEY)");
    bench.drafts("SELECT hold() AS n FROM sales LIMIT 1");
    Connection connection = bench.connect(Kind.H2, "ask.functions=hold");
    ResultSet editable =
        connection
            .createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)
            .executeQuery("SELECT n FROM edited");
    editable.moveToInsertRow();
    editable.updateInt(1, 7);
    Statement cancelled = connection.createStatement();

    Future<?> asking = threads.submit(() -> rows(connection, "ASK 'anything'"));
    assertThat(HOLDING.tryAcquire(1, TimeUnit.MINUTES)).isTrue();

    List<Future<?>> waiting =
        List.of(
            whenWaiting(editable::insertRow),
            whenWaiting(connection::commit),
            whenWaiting(connection::rollback),
            whenWaiting(() -> connection.setAutoCommit(true)));
    Future<?> insert = whenWaiting(() -> cancelled.execute("INSERT INTO edited VALUES (8)"));
    cancelled.cancel();

    assertThatThrownBy(insert::get).hasMessageContaining("cancelled");
    assertThat(waiting).noneMatch(Future::isDone);
    LET_GO.release(1000);
    asking.get();
    for (Future<?> work : waiting) {
      work.get();
    }

    assertThat(rows(bench.connect(Kind.H2), "SELECT n FROM edited")).containsExactly("7");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "DUCKDB", "H2", "SQLITE", "MARIADB"})
  void closingEndsAnAskAndLeavesAPooledConnectionWritable(Kind kind) throws Exception {
    try (Connection real = bench.database(kind).connect()) {
      Connection connection =
          new AskDataSource(poolOf(real), bench.settings(UNLIMITED)).getConnection();
      Future<?> asking = runEndlessQuery(connection);

      connection.close();

      assertThatThrownBy(() -> asking.get(1, TimeUnit.MINUTES)).hasMessageContaining("cancelled");
      assertThat(real.getAutoCommit()).isTrue();
      real.createStatement().execute("CREATE TABLE after_closing (n INTEGER)");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void abortingEndsAnAsk(Kind kind) throws Exception {
    Connection connection = bench.connect(kind, UNLIMITED);
    Future<?> asking = runEndlessQuery(connection);

    connection.abort(threads);

    assertThatThrownBy(() -> asking.get(1, TimeUnit.MINUTES))
        .hasCauseInstanceOf(SQLException.class);
  }

  @Test
  void nothingWaitsForTheModel() throws Exception {
    Connection connection = bench.connect(Kind.H2);
    CompletableFuture<Boolean> prompted = new CompletableFuture<>();
    CompletableFuture<String> reply = new CompletableFuture<>();
    bench
        .model()
        .answer(
            prompt -> {
              prompted.complete(true);
              return reply.join();
            });
    Future<List<String>> asking = threads.submit(() -> rows(connection, ASK));
    prompted.get(1, TimeUnit.MINUTES);

    assertThat(rows(connection, "SELECT 1")).containsExactly("1");
    assertThat(asking).isNotDone();
    reply.complete(Bench.REVENUE);
    assertThat(asking.get()).hasSize(3);
  }

  private int writeBesideAsks(Connection writer, Connection asker, boolean autoCommit)
      throws Exception {
    assertThat(rows(asker, ASK)).hasSize(3);
    Future<?> asking =
        threads.submit(
            () -> {
              for (int i = 0; i < ASKS; i++) {
                assertThat(rows(asker, ASK)).hasSize(3);
              }
              return null;
            });
    int written = 0;
    try (PreparedStatement insert = writer.prepareStatement("INSERT INTO written VALUES (?)");
        Statement plain = writer.createStatement()) {
      do {
        insert.setInt(1, written++);
        insert.executeUpdate();
        plain.execute("INSERT INTO written VALUES (" + written++ + ")");
        insert.setInt(1, written++);
        insert.addBatch();
        insert.executeBatch();
        assertThat(writer.getAutoCommit()).isEqualTo(autoCommit);
        if (!autoCommit) {
          writer.commit();
        }
      } while (!asking.isDone());
    }
    asking.get();
    return written;
  }

  /** Returns once the query has had its scope open for a while. */
  private Future<?> runEndlessQuery(Connection connection) throws Exception {
    rows(connection, "ASK.RUN 'SELECT count(*) FROM digits'");
    String sql =
        IntStream.range(0, 12)
            .mapToObj(n -> "digits d" + n)
            .collect(
                Collectors.joining(" CROSS JOIN ", "SELECT sum(d0.digit * d11.digit) FROM ", ""));
    Future<?> asking = threads.submit(() -> rows(connection, "ASK.RUN '" + sql + "'"));
    ConnectionLease lease = ((ConnectionWrapper) connection).lease();
    lease.pin();
    ConnectionLock lock = lease.lock();
    for (int refusals = 0; refusals < 10 && !asking.isDone(); refusals++) {
      if (lock.enterSoon()) {
        lock.leave();
        refusals = 0;
        Thread.sleep(1);
      }
    }
    return asking;
  }

  /** Lends one connection to everyone. As with any pool, a loan is of no use once it is closed. */
  private static DataSource poolOf(Connection real) {
    return proxy(DataSource.class, (pool, method, arguments) -> loanOf(real));
  }

  private static Connection loanOf(Connection real) {
    AtomicBoolean closed = new AtomicBoolean();
    return proxy(
        Connection.class,
        (loan, method, arguments) -> {
          if (method.getName().equals("close")) {
            closed.set(true);
            return null;
          }
          if (closed.get()) {
            throw new SQLException("The connection has gone back to its pool.");
          }
          try {
            return method.invoke(real, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            SharedConnectionTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** Starts some work on a thread of its own, and returns once that thread waits or has ended. */
  private static Future<?> whenWaiting(Work work) {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              work.run();
              return true;
            });
    Thread thread = new Thread(task);
    thread.start();
    while (thread.isAlive() && LockSupport.getBlocker(thread) == null) {
      LockSupport.parkNanos(1_000_000);
    }
    return task;
  }

  private interface Work {
    void run() throws SQLException;
  }

  /** Public, so that H2 may call it. */
  public static final class Scope {
    private Scope() {}

    public static int hold() throws InterruptedException {
      HOLDING.release();
      return LET_GO.tryAcquire(1, TimeUnit.MINUTES) ? 1 : 0;
    }
  }
}
