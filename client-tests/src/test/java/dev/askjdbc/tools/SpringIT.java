package dev.askjdbc.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.askjdbc.AskDataSource;
import dev.askjdbc.driver.Bench;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring on a HikariCP pool of one, so that every borrower gets the same connection. */
class SpringIT {
  private static final String ADAS_QUESTION = "ASK 'revenue by region for the merger'";
  private static final String FOLLOW_UP = "ASK 'and only for 2024?'";
  private static final String IN_2024 =
      "SELECT region, SUM(amount) AS revenue FROM sales WHERE sale_year = 2024 GROUP BY region";
  private static final String SALES_IN_2024 =
      "SELECT COUNT(*) AS sales FROM sales WHERE sale_year = 2024";

  @RegisterExtension static final Bench bench = new Bench();

  record Revenue(String region, long revenue) {}

  private final HikariDataSource pool = new HikariDataSource();

  @AfterEach
  void close() {
    pool.close();
  }

  @Test
  void mapsAnswersToRecordsAndValues() throws SQLException {
    JdbcClient client = JdbcClient.create(pool());

    assertThat(client.sql("ASK :q").param("q", "revenue by region").query(Revenue.class).list())
        .containsExactly(new Revenue("US", 40), new Revenue("EU", 30), new Revenue("APAC", 5));
    assertThat(
            client
                .sql("SELECT revenue FROM ask('revenue by region') WHERE region = :region")
                .param("region", "EU")
                .query(Long.class)
                .single())
        .isEqualTo(30);
    assertThat(
            client.sql("ASK 'revenue by region'").query().rowSet().getMetaData().getColumnNames())
        .startsWith("region", "revenue", "ask_summary");
    assertThat(bench.model().calls()).isOne();
  }

  @Test
  void bindsValuesToOnePlan() throws SQLException {
    bench.drafts("SELECT SUM(amount) AS revenue FROM sales WHERE region = :p1");
    JdbcClient client = JdbcClient.create(pool());
    String sql = "ASK (columns none) revenue for :region";

    assertThat(client.sql(sql).param("region", "EU").query(Long.class).single()).isEqualTo(30);
    assertThat(client.sql(sql).param("region", "US").query(Long.class).single()).isEqualTo(40);
    assertThat(bench.model().calls()).isOne();
  }

  @Test
  void twoUsersOfJdbcClientNeverGetEachOthersFollowUps() throws SQLException {
    DataSource shared = pool();
    bench.model().reply(Bench.REVENUE, SALES_IN_2024);
    JdbcClient.create(shared).sql(ADAS_QUESTION).query().listOfRows();
    JdbcClient ben = JdbcClient.create(shared);

    assertThat(ben.sql(FOLLOW_UP).query().singleRow()).containsEntry("sales", 2L);
    assertThat(bench.model().prompts().get(1)).doesNotContain("merger");
    assertThat(ben.sql("ASK.HISTORY").query().listOfRows()).isEmpty();
  }

  @Test
  void aConversationOnPlainStatementsEndsWithItsLoan() throws SQLException {
    DataSource shared = pool("ask.conversation=connection");
    bench.model().reply(Bench.REVENUE, IN_2024, SALES_IN_2024);
    try (Connection ada = shared.getConnection()) {
      Bench.rows(ada, ADAS_QUESTION);
      ada.clearWarnings();
      Bench.rows(ada, FOLLOW_UP);
    }
    JdbcTemplate ben = new JdbcTemplate(shared);

    assertThat(ben.queryForList("ASK.HISTORY")).isEmpty();
    assertThat(ben.queryForMap(FOLLOW_UP)).containsEntry("sales", 2L);
    assertThat(bench.model().prompts().get(1)).contains("merger");
    assertThat(bench.model().prompts().get(2)).doesNotContain("merger");
  }

  @Test
  void anEndUsersNameEndsWithItsLoan() throws SQLException {
    DataSource shared = pool();
    try (Connection ada = shared.getConnection()) {
      ada.setClientInfo("ClientUser", "ada");
    }

    try (Connection next = shared.getConnection()) {
      assertThat(next.getClientInfo("ClientUser")).isNull();
    }
  }

  @Test
  void namedConversationsShareAConnectionButNoHistory() throws SQLException {
    JdbcClient client = JdbcClient.create(pool("ask.conversation=off"));
    bench.model().reply(Bench.REVENUE, SALES_IN_2024, IN_2024);
    String sql = "ASK (conversation ?) ?";

    client.sql(sql).params("ada", "revenue by region for the merger").query().listOfRows();
    var bens = client.sql(sql).params("ben", "and only for 2024?").query().listOfRows();
    var adas = client.sql(sql).params("ada", "and only for 2024?").query().listOfRows();

    assertThat(bens.get(0)).containsKey("sales");
    assertThat(adas.get(0).get("ask_notes")).asString().contains("Follows", "merger");
    assertThat(bench.model().prompts().get(1)).doesNotContain("merger");
  }

  @Test
  void anExportOf25000RowsIsWholeOrFails() throws SQLException {
    bench.drafts(Bench.SERIALS);
    JdbcClient client = JdbcClient.create(pool());

    assertThatThrownBy(() -> client.sql("ASK 'list the serials'").query().listOfRows())
        .isInstanceOf(DataAccessException.class)
        .hasMessageContaining("38A06")
        .hasMessageContaining("ask.maxRows");
    assertThat(client.sql("SELECT * FROM ask('list the serials')").query(Integer.class).set())
        .hasSize(25_000);
  }

  @Test
  void withNoCapTheExportIsWhole() throws SQLException {
    bench.drafts(Bench.SERIALS);
    JdbcClient client = JdbcClient.create(pool("ask.maxRows=0", "ask.columns=none"));

    assertThat(client.sql("ASK 'list the serials'").query(Integer.class).set()).hasSize(25_000);
  }

  @Test
  void aWrappedPoolAnswersInsideATransactionThatARefusalLeavesWhole() throws SQLException {
    pool.setJdbcUrl(bench.database(Kind.POSTGRESQL).url());
    pool.setMaximumPoolSize(1);
    DataSource asking = new AskDataSource(pool, bench.settings());
    JdbcClient client = JdbcClient.create(asking);

    List<Revenue> seen =
        new TransactionTemplate(new DataSourceTransactionManager(asking))
            .execute(
                transaction -> {
                  transaction.setRollbackOnly();
                  client.sql("INSERT INTO sales VALUES (5, 'EU', 2025, 100)").update();
                  assertThatThrownBy(client.sql("ASK.RUN 'DELETE FROM sales'").query()::listOfRows)
                      .hasMessageContaining("38A03");
                  return client.sql("ASK 'revenue by region'").query(Revenue.class).list();
                });

    assertThat(seen).startsWith(new Revenue("EU", 130));
    assertThat(client.sql("SELECT COUNT(*) FROM sales").query(Long.class).single()).isEqualTo(4);
  }

  @Test
  void aWrappedPoolHasItsConnectionWhileTheModelThinks() throws SQLException {
    pool.setJdbcUrl(bench.database(Kind.POSTGRESQL).url());
    pool.setMaximumPoolSize(1);
    List<Integer> inUse = new CopyOnWriteArrayList<>();
    bench
        .model()
        .answer(
            prompt -> {
              inUse.add(pool.getHikariPoolMXBean().getActiveConnections());
              return Bench.REVENUE;
            });
    JdbcTemplate template = new JdbcTemplate(new AskDataSource(pool, bench.settings()));
    template.setMaxRows(2);
    template.setQueryTimeout(30);
    template.setIgnoreWarnings(false);

    assertThat(template.queryForList("ASK 'revenue by region'")).hasSize(2);
    assertThat(template.queryForList("SELECT * FROM ask(?) a", "sums by region")).hasSize(2);
    assertThat(inUse).containsExactly(0, 0);
  }

  private DataSource pool(String... settings) throws SQLException {
    pool.setJdbcUrl(bench.url(Kind.POSTGRESQL));
    pool.setDataSourceProperties(bench.settings(settings));
    pool.setMaximumPoolSize(1);
    return pool;
  }
}
