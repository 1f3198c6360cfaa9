package dev.askjdbc.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.askjdbc.clients.asking.Grid;
import dev.askjdbc.clients.eval.GoldAnswers;
import dev.askjdbc.clients.eval.QuestionOutcome;
import dev.askjdbc.clients.eval.SuiteQuestion;
import dev.askjdbc.clients.localmodel.LocalModel;
import dev.askjdbc.clients.localmodel.Progress;
import dev.askjdbc.clients.localmodel.Server;
import dev.askjdbc.clients.session.Home;
import dev.askjdbc.testing.TestDatabase;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Right answers and their time, with one real model: ours against the {@link Rival}'s. */
@EnabledIfSystemProperty(named = "bench.script", matches = ".+")
class RivalAnswersBench {
  private static final String REFERENCE_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct";

  private record Score(List<QuestionOutcome> outcomes, long nanos) {
    @Override
    public String toString() {
      int right = Collections.frequency(outcomes, QuestionOutcome.RIGHT);
      return "%d right, %d with extra columns, %.1f s for each question, %.1f s for each right answer"
          .formatted(
              right,
              Collections.frequency(outcomes, QuestionOutcome.EXTRA_COLUMNS),
              nanos / 1e9 / outcomes.size(),
              nanos / 1e9 / right);
    }
  }

  private static final class Printed implements Progress {
    @Override
    public void say(String message) {
      System.out.println(message);
    }

    @Override
    public void advance(String task, long doneBytes, long totalBytes) {}
  }

  /**
   * Any system property that starts with {@code bench.ask.} is a setting, and may name an endpoint.
   */
  @Test
  void answersTheSameQuestions() throws Exception {
    Map<String, String> given = new HashMap<>();
    System.getProperties().stringPropertyNames().stream()
        .filter(key -> key.startsWith("bench.ask."))
        .forEach(key -> given.put(key.substring("bench.".length()), System.getProperty(key)));
    if (given.containsKey("ask.model.url")) {
      race(given);
      return;
    }
    LocalModel local = new LocalModel(Home.cache(System.getenv()), System.getenv(), new Printed());
    Server server =
        local.start(Optional.of(REFERENCE_MODEL), Runtime.getRuntime().availableProcessors());
    try {
      Map<String, String> settings = new HashMap<>(LocalModel.tuning());
      settings.putAll(local.endpoint(server));
      settings.putAll(given);
      race(settings);
    } finally {
      local.stop();
    }
  }

  /** Each answers all the questions in turn, so that neither empties the other's prefix cache. */
  private static void race(Map<String, String> settings) throws SQLException, IOException {
    String name = requireNonNull(settings.get("ask.model.name"), "-Dbench.ask.model.name");
    String keyFile = settings.get("ask.model.keyFile");
    String key = keyFile == null ? "" : Files.readString(Path.of(keyFile)).strip();
    String script = Files.readString(Path.of(System.getProperty("bench.script")));
    List<SuiteQuestion> questions =
        GoldAnswers.questions(
            System.getProperty("bench.suite", "../sample-clients/suites/chinook"));
    try (TestDatabase database = TestDatabase.create(Kind.POSTGRESQL).execute(script, "ANALYZE");
        HikariDataSource pool = Contender.pool(database)) {
      Score rival =
          score(new Rival(pool, settings.get("ask.model.url"), name, key), questions, pool);
      Score ours = score(Contender.ours(Contender.asking(pool, settings)), questions, pool);
      Race.report(
          "%d questions with %s".formatted(questions.size(), name),
          "LangChain4j %s | AskJDBC %s | time x%.2f"
              .formatted(rival, ours, (double) ours.nanos() / rival.nanos()));
    }
  }

  private static Score score(Contender contender, List<SuiteQuestion> questions, DataSource pool)
      throws SQLException {
    List<QuestionOutcome> outcomes = new ArrayList<>();
    long nanos = 0;
    for (SuiteQuestion question : questions) {
      long start = System.nanoTime();
      Grid answer;
      try {
        answer = contender.ask(question.question());
      } catch (SQLException e) {
        // A bad setting is the run's fault, and must not pass for a score.
        assertThat(e.getSQLState()).as(e.getMessage()).isNotEqualTo("38A07");
        answer = Grid.EMPTY;
      }
      long took = System.nanoTime() - start;
      QuestionOutcome outcome = GoldAnswers.grade(question, answer, pool);
      System.out.printf("%s: %s in %.1f s%n", question.id(), outcome, took / 1e9);
      outcomes.add(outcome);
      nanos += took;
    }
    return new Score(outcomes, nanos);
  }
}
