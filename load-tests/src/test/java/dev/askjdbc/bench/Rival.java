package dev.askjdbc.bench;

import dev.askjdbc.clients.asking.Grid;
import dev.langchain4j.experimental.rag.content.retriever.sql.SqlDatabaseContentRetriever;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.rag.query.Query;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import javax.sql.DataSource;

/**
 * LangChain4j's retriever with its defaults, but for keeping its rows where it would print them.
 */
final class Rival extends SqlDatabaseContentRetriever implements Contender {
  static final int MOST_ROWS = 10_000;

  private Grid rows = Grid.EMPTY;

  /** Reads the whole schema, which the retriever then keeps for good. */
  Rival(DataSource database, String modelUrl, String modelName, String key) {
    super(
        database,
        null,
        null,
        null,
        OpenAiChatModel.builder()
            .baseUrl(modelUrl)
            .modelName(modelName)
            .apiKey(key.isEmpty() ? null : key)
            .temperature(0.0)
            .timeout(Duration.ofMinutes(10))
            .build(),
        null);
  }

  /** The answer, which has no columns if the retriever found no working query. */
  @Override
  public Grid ask(String question) {
    rows = Grid.EMPTY;
    return retrieve(Query.from(question)).isEmpty() ? Grid.EMPTY : rows;
  }

  @Override
  protected String execute(String sql, Statement statement) throws SQLException {
    try (ResultSet results = statement.executeQuery(sql)) {
      rows = Grid.read(results, MOST_ROWS);
      return rows.toString();
    }
  }
}
