package dev.askjdbc.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.askjdbc.AskDataSource;
import dev.askjdbc.driver.Bench;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

public class JdbiIT {
  @RegisterExtension static final Bench bench = new Bench();

  public record Revenue(String region, long revenue) {}

  @Test
  void asksQuotedBoundAndNestedQuestions() throws SQLException {
    try (Handle handle = Jdbi.open(bench.url(Kind.POSTGRESQL), bench.settings())) {
      handle.registerRowMapper(ConstructorMapper.factory(Revenue.class));

      assertThat(handle.createQuery("ASK 'revenue by region?'").mapTo(Revenue.class).list())
          .containsExactly(new Revenue("US", 40), new Revenue("EU", 30), new Revenue("APAC", 5));
      assertThat(handle.createQuery("ASK :q").bind("q", "revenue by region?").mapToMap().first())
          .containsEntry("region", "US")
          .containsEntry("ask_status", "checked");
      assertThat(
              handle
                  .createQuery("SELECT region FROM ask(:q) WHERE revenue < :most")
                  .bind("q", "revenue by region?")
                  .bind("most", 10)
                  .mapTo(String.class)
                  .one())
          .isEqualTo("APAC");
    }
    assertThat(bench.model().calls()).isOne();
  }

  @Test
  void aWrappedPoolHasItsConnectionWhileTheModelThinks() throws SQLException {
    try (HikariDataSource pool = new HikariDataSource()) {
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
      try (Handle handle = Jdbi.open(new AskDataSource(pool, bench.settings()))) {
        assertThat(
                handle
                    .createQuery("ASK :q")
                    .bind("q", "revenue by region")
                    .setMaxRows(2)
                    .mapToMap()
                    .list())
            .hasSize(2);
        assertThat(handle.createQuery("SELECT 1").mapTo(int.class).one()).isOne();
      }
      assertThat(inUse).containsExactly(0);
    }
  }
}
