package dev.askjdbc.driver.jdbc;

import static dev.askjdbc.driver.Bench.assertFails;
import static dev.askjdbc.driver.Bench.rows;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import com.zaxxer.hikari.HikariDataSource;
import dev.askjdbc.AskDataSource;
import dev.askjdbc.driver.Bench;
import dev.askjdbc.testing.ScriptedModel;
import dev.askjdbc.testing.ScriptedModel.Response;
import dev.askjdbc.testing.TestDatabase;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.lang.reflect.InvocationHandler;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.commons.dbcp2.BasicDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** When an ASK gives its pooled connection back, and who it is when it borrows another. */
@Timeout(60)
class PoolLeaseTest {
  private static final String ASK = "ASK (columns none) 'revenue by region'";
  private static final List<String> ANSWER = List.of("US|40", "EU|30", "APAC|5");

  @RegisterExtension static final Bench bench = new Bench();

  private final HikariDataSource pool = new HikariDataSource();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CountDownLatch reply = new CountDownLatch(1);

  /** How many of the pool's connections were in use as each request reached the model. */
  private final List<Integer> inUse = new CopyOnWriteArrayList<>();

  private interface Deed {
    void on(Connection connection) throws SQLException;
  }

  @BeforeEach
  void countConnectionsInUse() throws SQLException {
    pool.setJdbcUrl(bench.database(Kind.POSTGRESQL).url());
    pool.setMaximumPoolSize(1);
    respond(request -> Response.text(Bench.REVENUE));
  }

  @AfterEach
  void close() {
    reply.countDown();
    threads.shutdownNow();
    pool.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "DUCKDB"})
  void aStatementOutlivesItsConnectionWithItsSettings(Kind kind) throws SQLException {
    pool.setJdbcUrl(bench.database(kind).url());
    try (Connection connection = asking().getConnection();
        Statement idle = connection.createStatement();
        Statement statement = connection.createStatement()) {
      connection.setClientInfo("ClientUser", "ada");
      assertThat(connection.getAutoCommit()).isTrue();
      statement.setMaxRows(2);
      statement.setQueryTimeout(40);
      statement.setFetchSize(7);

      assertThat(rows(statement.executeQuery(ASK))).isEqualTo(ANSWER.subList(0, 2));
      assertThat(rows(statement.executeQuery("SELECT count(*) FROM ask('sums by region') a")))
          .containsExactly("3");

      assertThat(inUse).containsExactly(0, 0);
      assertThat(statement.getQueryTimeout()).isEqualTo(40);
      // DuckDB ignores setMaxRows.
      assertThat(rows(statement.executeQuery(Bench.REVENUE))).hasSize(kind == Kind.DUCKDB ? 3 : 2);
      assertThat(rows(idle.executeQuery(Bench.REVENUE))).hasSize(3);
    }
    assertThat(active()).isZero();
  }

  @Test
  void aPreparedAskGivesItBackButARepeatedOneDoesNot() throws SQLException {
    AtomicInteger loans = new AtomicInteger();
    DataSource source = asking(lending(lent -> loans.incrementAndGet()));
    source.getConnection().close();
    try (Connection connection = source.getConnection();
        PreparedStatement statement = connection.prepareStatement("ASK (columns none) ?")) {
      statement.setObject(1, "revenue by region");

      assertThat(rows(statement.executeQuery())).isEqualTo(ANSWER);
      assertThat(loans).hasValue(3);
      assertThat(rows(statement.executeQuery())).isEqualTo(ANSWER);
      assertThat(loans).hasValue(3);
    }
    assertThat(inUse).containsExactly(0);
  }

  @Test
  void retriesEmbeddingsAndNarrationHoldNoConnection() throws SQLException {
    bench
        .database(Kind.POSTGRESQL)
        .execute(
            "CREATE SCHEMA wide",
            "DO $$ BEGIN FOR i IN 1..60 LOOP EXECUTE format('CREATE TABLE wide.other_%s (a int, b text)', i); END LOOP; END $$");
    AtomicBoolean refused = new AtomicBoolean();
    respond(
        request ->
            request.path().contains("embeddings")
                ? Response.error(400, "No such model.")
                : refused.getAndSet(true)
                    ? Response.text(Bench.REVENUE)
                    : Response.error(429, "Slow down."));
    DataSource source =
        asking(
            pool,
            "ask.narrate=true",
            "ask.share=rows",
            "ask.embedding.name=small",
            "ask.promptBudget=400");

    try (Connection connection = source.getConnection()) {
      assertThat(rows(connection, ASK)).isEqualTo(ANSWER);

      assertThat(bench.model().requests().get(0).path()).contains("embeddings");
      assertThat(inUse).hasSizeGreaterThanOrEqualTo(4).containsOnly(0);
      assertThat(connection.isClosed()).isFalse();
      assertThat(connection.getAutoCommit()).isTrue();
      assertThat(active()).isZero();
      assertThat(rows(connection, "SELECT 1")).containsExactly("1");
    } finally {
      bench.database(Kind.POSTGRESQL).execute("DROP SCHEMA wide CASCADE");
    }
  }

  static Stream<Named<Deed>> deedsThatPin() {
    return Stream.of(
        named("auto-commit off", c -> c.setAutoCommit(false)),
        named("BEGIN", c -> c.createStatement().execute("BEGIN")),
        named("set_config", c -> rows(c, "SELECT set_config('app.x', '1', false)")),
        named("a batch", c -> c.createStatement().addBatch("SET app.x = 1")),
        named("a prepared statement", c -> c.prepareStatement("SELECT 1")),
        named("a call", c -> c.prepareCall("{call now()}")),
        named("the schema", c -> c.setSchema("public")),
        named("isolation", c -> c.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE)),
        named("read-only", c -> c.setReadOnly(true)),
        named("client info", c -> c.setClientInfo("ApplicationName", "reports")),
        named("an array", c -> c.createArrayOf("int", new Object[0])),
        named("metadata", Connection::getMetaData),
        named("unwrap", c -> c.unwrap(PGConnection.class)),
        named(
            "a statement's unwrap",
            c -> c.createStatement().unwrap(org.postgresql.PGStatement.class)));
  }

  @ParameterizedTest
  @MethodSource("deedsThatPin")
  void whatMayLeaveStateKeepsTheConnection(Deed deed) throws SQLException {
    try (Connection connection = asking().getConnection()) {
      deed.on(connection);

      assertThat(rows(connection, ASK)).isEqualTo(ANSWER);
      assertThat(inUse).containsExactly(1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, BEGIN",
    "POSTGRESQL, CREATE TEMP TABLE mine (n int)",
    "MARIADB, START TRANSACTION",
    "DUCKDB, BEGIN"
  })
  void soDoesStateThatCameWithTheConnection(Kind kind, String sql) throws SQLException {
    pool.setJdbcUrl(bench.database(kind).url());
    pool.setConnectionInitSql(sql);
    try (Connection connection = asking().getConnection()) {
      assertThat(rows(connection, ASK)).isEqualTo(ANSWER);
      assertThat(inUse).containsExactly(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | SET ROLE pg_read_all_data
          POSTGRESQL | SET search_path = information_schema, public
          POSTGRESQL | SET TIME ZONE 'Asia/Tokyo'
          POSTGRESQL | CREATE TEMP TABLE sales AS SELECT 'secret' AS region, 1 AS amount
          POSTGRESQL | BEGIN
          MARIADB    | START TRANSACTION
          DUCKDB     | BEGIN
          """)
  void nothingRunsInASessionThatAnotherBorrowerChanged(Kind kind, String sql) throws SQLException {
    pool.setJdbcUrl(bench.database(kind).url());
    meanwhile(other -> other.createStatement().execute(sql));
    DataSource source = asking();
    try (Connection connection = source.getConnection()) {
      assertFails("38A07", () -> rows(connection, ASK)).withMessageContaining("another session");
      assertFails("38A07", () -> rows(connection, "SELECT 1"));
      assertThat(active()).isZero();
    }

    respond(request -> Response.text(Bench.REVENUE));
    try (Connection connection = source.getConnection()) {
      assertThat(rows(connection, ASK)).isNotEmpty();
      assertThat(inUse).as("the source no longer gives back").containsExactly(0, 1);
    }
  }

  @Test
  void anotherBorrowersHarmlessTemporaryTableIsNoObstacle() throws SQLException {
    meanwhile(other -> other.createStatement().execute("CREATE TEMP TABLE scratch (n int)"));
    try (Connection connection = asking().getConnection()) {
      assertThat(rows(connection, ASK)).isEqualTo(ANSWER);
    }
  }

  @Test
  void theSecondConnectionsOwnTimeLimitIsKept() throws SQLException {
    TestDatabase database = bench.database(Kind.POSTGRESQL);
    database.execute("CREATE VIEW limits AS SELECT current_setting('statement_timeout') AS most");
    respond(
        request -> {
          inAnotherLoan(
              pool, other -> other.createStatement().execute("SET statement_timeout = 1500"));
          return Response.text("SELECT most FROM limits");
        });
    try (Connection connection = asking().getConnection()) {
      assertThat(rows(connection, "ASK (columns none) 'the limits'")).containsExactly("1500ms");
    } finally {
      database.execute("DROP VIEW limits");
    }
  }

  @Test
  void clientInfoFailsInItsOwnWayWhenNoConnectionCanBeHad() throws SQLException {
    meanwhile(other -> other.createStatement().execute("SET TIME ZONE 'Asia/Tokyo'"));
    try (Connection connection = asking().getConnection()) {
      connection.setClientInfo("ClientUser", "ada");
      assertFails("38A07", () -> rows(connection, ASK));

      connection.setClientInfo("ClientUser", null);
      assertThatThrownBy(() -> connection.setClientInfo("ApplicationName", "reports"))
          .isInstanceOf(SQLClientInfoException.class)
          .hasMessageContaining("another session");
    }
  }

  @Test
  void aPoolThatClosesNoStatementsIsLeftNone() throws SQLException {
    List<Statement> made = new ArrayList<>();
    var tomcat = new org.apache.tomcat.jdbc.pool.DataSource();
    tomcat.setDataSource(
        source(
            () -> {
              Connection real = bench.database(Kind.POSTGRESQL).connect();
              return Reflection.proxy(
                  Connection.class,
                  (self, method, arguments) -> {
                    Object result = Reflection.forward(real, method, arguments);
                    if (result instanceof Statement statement) {
                      made.add(statement);
                    }
                    return result;
                  });
            }));
    tomcat.setInitialSize(0);
    respond(tomcat::getActive, request -> Response.text(Bench.REVENUE));
    try {
      try (Connection connection = asking(tomcat).getConnection();
          Statement statement = connection.createStatement()) {
        assertThat(rows(statement.executeQuery(ASK))).isEqualTo(ANSWER);
      }

      assertThat(inUse).containsExactly(0);
      for (Statement statement : made) {
        assertThat(statement.isClosed()).isTrue();
      }
    } finally {
      tomcat.close();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void norIsAWrapperThatHidesItsDuckDbConnection(boolean wholly) throws SQLException {
    List<Statement> made = new ArrayList<>();
    try (Connection real = bench.database(Kind.DUCKDB).connect()) {
      InvocationHandler loan =
          (self, method, arguments) -> {
            if (method.getName().equals("close")) {
              return null;
            }
            if (method.getDeclaringClass() == Wrapper.class
                && (wholly || arguments[0] == Connection.class)) {
              return method.getName().equals("unwrap") ? self : arguments[0] == Connection.class;
            }
            Object result = Reflection.forward(real, method, arguments);
            if (result instanceof Statement statement) {
              made.add(statement);
            }
            return result;
          };
      bench.drafts(Bench.REVENUE);
      DataSource source = asking(source(() -> Reflection.proxy(Connection.class, loan)));
      try (Connection connection = source.getConnection();
          Statement statement = connection.createStatement()) {
        assertThat(rows(statement.executeQuery(ASK))).isEqualTo(ANSWER);
      }

      assertThat(made).isNotEmpty();
      for (Statement statement : made) {
        assertThat(statement.isClosed()).isTrue();
      }
    }
  }

  @Test
  void aTestOfValidityNeitherWaitsForThePoolNorFails() throws SQLException {
    pool.setConnectionTimeout(250);
    bench.model().respond(Response.error(400, "No."));
    Connection connection = asking().getConnection();
    assertFails("38A05", () -> rows(connection, ASK));

    try (Connection unusedNext = pool.getConnection()) {
      assertThat(connection.isValid(1)).isTrue();
      connection.close();
      assertThat(connection.isValid(1)).isFalse();
    }
  }

  @Test
  void aTenantThatIsSetOnBorrowingIsSetAgainAndCompared() throws SQLException {
    bench
        .database(Kind.POSTGRESQL)
        .execute(
            "CREATE VIEW own_sales AS SELECT * FROM sales WHERE region = current_setting('app.tenant', true)");
    ThreadLocal<String> tenant = ThreadLocal.withInitial(() -> "US");
    DataSource tenants =
        lending(lent -> lent.createStatement().execute("SET app.tenant = '" + tenant.get() + "'"));
    DataSource source = asking(tenants);
    respond(
        request -> {
          inAnotherLoan(tenants, other -> {});
          return Response.text(Bench.REVENUE.replace("sales", "own_sales"));
        });
    source.getConnection().close();
    tenant.set("EU");

    try (Connection connection = source.getConnection()) {
      assertThat(rows(connection, ASK)).containsExactly("EU|30");
      tenant.remove();
      assertFails("38A07", () -> rows(connection, "ASK 'sums by region'"));
      assertFails("38A07", () -> rows(connection, "SELECT region FROM own_sales"));
      tenant.set("EU");
      assertThat(rows(connection, "SELECT DISTINCT region FROM own_sales")).containsExactly("EU");
    } finally {
      bench.database(Kind.POSTGRESQL).execute("DROP VIEW own_sales");
    }
  }

  @Test
  void tenantsWhoShareAPoolNeverGetEachOthersRows() throws Exception {
    TestDatabase database = bench.database(Kind.POSTGRESQL);
    database.execute(
        "CREATE VIEW mine AS SELECT * FROM sales WHERE region = current_setting('app.tenant', true)");
    pool.setMaximumPoolSize(3);
    ThreadLocal<String> tenant = new ThreadLocal<>();
    DataSource source =
        asking(
            lending(
                lent -> lent.createStatement().execute("SET app.tenant = '" + tenant.get() + "'")));
    bench.drafts(Bench.REVENUE.replace("sales", "mine"));
    List<Callable<Boolean>> askers = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      String row = ANSWER.get(i % 3);
      String ask = "ASK (columns none) 'revenue by region, for team t" + i % 4 + "'";
      askers.add(
          () -> {
            tenant.set(row.replaceFirst("\\|.*", ""));
            try (Connection connection = source.getConnection()) {
              assertThat(rows(connection, ask)).containsExactly(row);
              assertThat(rows(connection, "SHOW app.tenant")).containsExactly(tenant.get());
              return true;
            }
          });
    }

    try {
      for (Future<Boolean> asker : threads.invokeAll(askers)) {
        asker.get();
      }
      assertThat(active()).isZero();
    } finally {
      database.execute("DROP VIEW mine");
    }
  }

  @Test
  void aLoanUnderANameIsRenewedUnderThatName() throws SQLException {
    TestDatabase database = bench.database(Kind.POSTGRESQL);
    String user = database.name();
    database.execute("CREATE USER " + user + " PASSWORD 'pw'", "GRANT SELECT ON sales TO " + user);
    var tomcat = new org.apache.tomcat.jdbc.pool.DataSource();
    tomcat.setDriverClassName("org.postgresql.Driver");
    tomcat.setUrl(database.anonymousUrl());
    tomcat.setUsername("postgres");
    tomcat.setInitialSize(0);
    tomcat.setAlternateUsernameAllowed(true);
    respond(tomcat::getActive, request -> Response.text(Bench.REVENUE));

    try (Connection connection = asking(tomcat).getConnection(user, "pw")) {
      assertThat(rows(connection, ASK)).isEqualTo(ANSWER);
      assertThat(rows(connection, "SELECT current_user")).containsExactly(user);
      assertThat(inUse).containsExactly(0);
    } finally {
      tomcat.close();
    }
  }

  @Test
  void aPoolThatHidesItsConnectionsGetsThemBackToo() throws SQLException {
    try (BasicDataSource dbcp = new BasicDataSource()) {
      dbcp.setUrl(bench.database(Kind.POSTGRESQL).url());
      respond(dbcp::getNumActive, request -> Response.text(Bench.REVENUE));
      try (Connection connection = asking(dbcp).getConnection()) {
        assertThat(rows(connection, ASK)).isEqualTo(ANSWER);
      }
      assertThat(inUse).containsExactly(0);
    }
  }

  @Test
  void aSourceThatHoldsOneConnectionIsNotMadeToCloseIt() throws SQLException {
    Connection only = pool.getConnection();
    try (Connection connection = asking(source(() -> only)).getConnection()) {
      assertThat(rows(connection, ASK)).isEqualTo(ANSWER);
      assertThat(inUse).containsExactly(1);
    }
  }

  @Test
  void aSourceThatIsNoPoolIsNotMadeToConnectAgain() throws SQLException {
    AtomicInteger opened = new AtomicInteger();
    DataSource source =
        asking(
            source(
                () -> {
                  opened.incrementAndGet();
                  return bench.database(Kind.POSTGRESQL).connect();
                }));
    respond(opened::get, request -> Response.text(Bench.REVENUE));
    source.getConnection().close();
    try (Connection connection = source.getConnection()) {
      assertThat(rows(connection, ASK)).isEqualTo(ANSWER);
    }
    assertThat(opened).hasValue(2);
  }

  @ParameterizedTest
  @CsvSource({"mem:, 1", "mem:leased, 1", "FOLDER/leased, 0"})
  void aDatabaseInMemoryKeepsItsConnection(String name, int held, @TempDir Path folder)
      throws SQLException {
    pool.setJdbcUrl("jdbc:h2:" + name.replace("FOLDER", folder.toString()));
    pool.setConnectionInitSql("CREATE TABLE sales AS SELECT 'US' AS region, 40 AS amount");
    try (Connection connection = asking().getConnection()) {
      assertThat(rows(connection, ASK)).containsExactly("US|40");
      assertThat(inUse).containsExactly(held);
    }
  }

  @Test
  void askersOfOneQuestionWaitForItsPlanWithNoConnection() throws Exception {
    respond(request -> Response.text(Bench.REVENUE).after(reply));
    AtomicInteger loans = new AtomicInteger();
    DataSource source = asking(lending(lent -> loans.incrementAndGet()));
    source.getConnection().close();
    List<Future<List<String>>> answers = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      answers.add(threads.submit(() -> answer(source, connection -> {})));
    }

    until(() -> loans.get() == 5 && active() == 0);
    reply.countDown();

    for (Future<List<String>> answer : answers) {
      assertThat(answer.get()).isEqualTo(ANSWER);
    }
    assertThat(bench.model().calls()).isOne();
  }

  @Test
  void aPlannerIsNotStarvedByThoseWhoKeepThePoolWhileTheyWaitForIt() throws Exception {
    bench.model().respond(Response.text(Bench.REVENUE).after(reply));
    DataSource source = asking();
    Future<List<String>> planner = threads.submit(() -> answer(source, connection -> {}));
    bench.model().awaitCalls(1);
    Future<List<String>> pinned = threads.submit(() -> answer(source, c -> c.setAutoCommit(false)));
    until(() -> active() == 1);

    reply.countDown();

    assertThat(pinned.get(20, SECONDS)).isEqualTo(ANSWER);
    assertThat(planner.get(20, SECONDS)).isEqualTo(ANSWER);
  }

  @ParameterizedTest
  @CsvSource({
    "cancel, false",
    "close, false",
    "abort, false",
    "cancel, true",
    "close, true",
    "abort, true",
    "timeout, true"
  })
  void anAskStopsWithNoConnectionAndLeavesTheNextBorrowerAlone(String how, boolean borrowing)
      throws Exception {
    respond(request -> Response.text(Bench.REVENUE).after(reply));
    Connection connection = asking().getConnection();
    Statement statement = connection.createStatement();
    statement.execute("ASK.TABLES");
    statement.setQueryTimeout(how.equals("timeout") ? 2 : 0);
    Future<Boolean> interrupted =
        threads.submit(
            () -> {
              assertFails(how.equals("timeout") ? "HYT00" : "57014", () -> statement.execute(ASK));
              return Thread.interrupted();
            });
    bench.model().awaitCalls(1);

    try (Connection next = pool.getConnection()) {
      if (borrowing) {
        reply.countDown();
        until(() -> pool.getHikariPoolMXBean().getThreadsAwaitingConnection() == 1);
      }
      switch (how) {
        case "cancel" -> statement.cancel();
        case "close" -> connection.close();
        case "abort" -> connection.abort(threads);
        default -> {}
      }

      assertThat(interrupted.get(10, SECONDS)).isFalse();
      assertThat(connection.isClosed()).isEqualTo(how.matches("close|abort"));
      assertThat(statement.isClosed()).isEqualTo(connection.isClosed());
      statement.close();
      connection.close();
      assertThatThrownBy(connection::createStatement).hasMessageContaining("closed");
      assertThat(rows(next, "SELECT 1")).containsExactly("1");
    }
    assertThat(active()).isZero();
  }

  @Test
  void plainSqlThatWaitsForThePoolCanBeCancelled() throws Exception {
    bench.model().respond(Response.error(400, "No."));
    try (Connection connection = asking().getConnection();
        Statement statement = connection.createStatement()) {
      assertFails("38A05", () -> statement.execute(ASK));
      try (Connection unusedNext = pool.getConnection()) {
        Future<?> waiting =
            threads.submit(() -> assertFails("57014", () -> statement.execute("SELECT 1")));
        until(() -> pool.getHikariPoolMXBean().getThreadsAwaitingConnection() == 1);
        statement.cancel();
        waiting.get(10, SECONDS);
      }
      assertThat(rows(statement.executeQuery("SELECT 1"))).containsExactly("1");
    }
  }

  @Test
  void thePoolsOwnTimeoutIsNamed() throws Exception {
    pool.setConnectionTimeout(250);
    respond(request -> Response.text(Bench.REVENUE).after(reply));
    try (Connection connection = asking().getConnection()) {
      Future<?> failing =
          threads.submit(
              () ->
                  assertFails("HYT00", () -> rows(connection, ASK))
                      .withMessageContainingAll("went back to its pool", "request timed out"));
      bench.model().awaitCalls(1);
      try (Connection unusedNext = pool.getConnection()) {
        reply.countDown();
        failing.get();
      }

      assertThat(rows(connection, ASK)).isEqualTo(ANSWER);
    }
  }

  @Test
  void anotherThreadsWriteDuringTheWaitLasts() throws Exception {
    respond(request -> Response.text(Bench.REVENUE).after(reply));
    try (Connection connection = asking().getConnection()) {
      Future<List<String>> answer = threads.submit(() -> rows(connection, ASK));
      bench.model().awaitCalls(1);
      connection.createStatement().execute("CREATE TEMP TABLE written AS SELECT 7 AS n");
      reply.countDown();

      assertThat(answer.get()).isEqualTo(ANSWER);
      assertThat(rows(connection, "SELECT n FROM written")).containsExactly("7");
    }
  }

  private DataSource asking() throws SQLException {
    return asking(pool);
  }

  private static DataSource asking(DataSource real, String... settings) throws SQLException {
    return new AskDataSource(real, bench.settings(settings));
  }

  private static List<String> answer(DataSource source, Deed first) throws SQLException {
    try (Connection connection = source.getConnection()) {
      first.on(connection);
      return rows(connection, ASK);
    }
  }

  private int active() {
    return pool.getHikariPoolMXBean().getActiveConnections();
  }

  private void respond(Function<ScriptedModel.Request, Response> response) {
    respond(this::active, response);
  }

  private void respond(IntSupplier active, Function<ScriptedModel.Request, Response> response) {
    bench
        .model()
        .always(
            request -> {
              inUse.add(active.getAsInt());
              return response.apply(request);
            });
  }

  /** Has somebody else borrow the connection while the model thinks. */
  private void meanwhile(Deed deed) {
    respond(
        request -> {
          inAnotherLoan(pool, deed);
          return Response.text(Bench.REVENUE);
        });
  }

  private static void inAnotherLoan(DataSource source, Deed deed) {
    try (Connection other = source.getConnection()) {
      deed.on(other);
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  /** A source of the application's own, which does something with each of the pool's loans. */
  private DataSource lending(Deed deed) {
    return source(
        () -> {
          Connection lent = pool.getConnection();
          deed.on(lent);
          return lent;
        });
  }

  private static DataSource source(Callable<Connection> lender) {
    return Reflection.proxy(DataSource.class, (self, method, arguments) -> lender.call());
  }

  private static void until(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(2);
    }
  }
}
