package dev.askjdbc.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.askjdbc.clients.asking.Grid;
import dev.askjdbc.testing.ScriptedModel;
import dev.askjdbc.testing.TestDatabase;
import dev.askjdbc.testing.TestDatabase.Kind;
import dev.langchain4j.model.openai.OpenAiTokenCountEstimator;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What lies outside a model, for a new question on PostgreSQL: ours against the {@link Rival}'s.
 */
class RivalBench {
  private static final int WARM_UP_QUESTIONS = 1000;

  private int lastId;

  @ParameterizedTest
  @ValueSource(ints = {20, 2000})
  void withAScriptedModel(int tables) throws SQLException, IOException {
    try (InstantModel model = new InstantModel();
        TestDatabase database = Logistics.schema(Kind.POSTGRESQL, tables).execute("ANALYZE");
        HikariDataSource pool = Contender.pool(database)) {
      DataSource asking = Contender.asking(pool, endpoint(model.url()));
      Contender ours = Contender.ours(asking);
      Contender rival = new Rival(pool, model.url(), "scripted", "");
      for (int i = 0; i < WARM_UP_QUESTIONS; i++) {
        askNew(rival, model::reply);
        askNew(ours, model::reply);
      }
      for (boolean writing : List.of(false, true)) {
        new Race(
                "A new question on %,d tables, %s"
                    .formatted(tables, writing ? "after a write" : "at rest"))
            .beforeEachTurn(
                () -> {
                  if (writing) {
                    database.execute("UPDATE shipments SET weight = weight WHERE id = 1");
                  }
                })
            .enter("LangChain4j", () -> askNew(rival, model::reply))
            .enter("AskJDBC", () -> askNew(ours, model::reply))
            .run();
      }

      // The rival takes too long over a large schema for this to be raced in rounds.
      long start = System.nanoTime();
      askNew(new Rival(pool, model.url(), "scripted", ""), model::reply);
      long rivalEnd = System.nanoTime();
      Contender.run(asking, "ASK.REFRESH");
      askNew(ours, model::reply);
      Race.report(
          "Reading the schema and a first question on %,d tables".formatted(tables),
          "1 round | LangChain4j %.0f ms | AskJDBC x%.2f"
              .formatted(
                  (rivalEnd - start) / 1e6,
                  (double) (System.nanoTime() - rivalEnd) / (rivalEnd - start)));
      reportTokens(pool, tables);
    }
  }

  private void reportTokens(DataSource pool, int tables) throws SQLException {
    try (ScriptedModel model = ScriptedModel.start()) {
      askNew(new Rival(pool, model.url(), "scripted", ""), model::reply);
      askNew(Contender.ours(Contender.asking(pool, endpoint(model.url()))), model::reply);
      List<Integer> tokens =
          model.prompts().stream()
              .map(new OpenAiTokenCountEstimator("gpt-4o")::estimateTokenCountInText)
              .toList();
      assertThat(tokens).hasSize(2);
      Race.report(
          "Prompt tokens on %,d tables".formatted(tables),
          "LangChain4j %,d | AskJDBC %,d".formatted(tokens.get(0), tokens.get(1)));
    }
  }

  private long askNew(Contender contender, Consumer<String> reply) throws SQLException {
    int id = ++lastId;
    reply.accept("SELECT id, weight FROM shipments WHERE id = " + id);
    Grid answer = contender.ask("weight of the shipment with id " + id);
    assertThat(answer.texts())
        .containsExactly(List.of(String.valueOf(id), String.valueOf(id % 90)));
    return answer.rows().size();
  }

  private static Map<String, String> endpoint(String url) {
    return Map.of("ask.model.url", url, "ask.model.name", "scripted");
  }
}
