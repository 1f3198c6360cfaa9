package dev.askjdbc.agent.draft.context;

import static java.util.stream.Collectors.joining;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.text.PromptQuoting;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.model.Embedder;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** How close in meaning each table is to a question, for words that no name shares. */
final class Similarities {
  private static final int LONGEST_DESCRIPTION = 1000;

  private record Vectors(String embedder) {}

  private Similarities() {}

  /** From 0 for an average table to 1 for the closest; empty with no working embedder. */
  static Map<TableName, Double> to(String question, Catalog catalog, Call call) {
    try {
      return Embedder.of(call.settings())
          .map(embedder -> measure(question, catalog, embedder, call))
          .orElse(Map.of());
    } catch (AskException e) {
      call.deadline().check();
      call.step(Step.Kind.CONTEXT, "Tables are ranked without embeddings. " + e.getMessage());
      return Map.of();
    } finally {
      call.longWaits().end();
    }
  }

  private static Map<TableName, Double> measure(
      String question, Catalog catalog, Embedder embedder, Call call) {
    List<Table> tables = catalog.schema().tables();
    List<float[]> vectors =
        catalog.derived(
            new Vectors(embedder.identity()),
            known -> embedder.embed(tables.stream().map(Similarities::describe).toList(), call));
    float[] asked = embedder.embed(List.of(question), call).get(0);
    double[] cosines = vectors.stream().mapToDouble(vector -> dot(vector, asked)).toArray();
    double mean = Arrays.stream(cosines).average().orElse(0);
    double best = Arrays.stream(cosines).max().orElse(0);
    Map<TableName, Double> similarities = new HashMap<>();
    for (int i = 0; i < cosines.length; i++) {
      if (cosines[i] > mean) {
        similarities.put(tables.get(i).name(), (cosines[i] - mean) / (best - mean));
      }
    }
    return similarities;
  }

  private static String describe(Table table) {
    String columns = table.columns().stream().map(Column::name).collect(joining(", "));
    String text = "%s: %s %s".formatted(table.name().name(), table.comment(), columns);
    return PromptQuoting.shortened(text.replace('_', ' '), LONGEST_DESCRIPTION);
  }

  private static double dot(float[] one, float[] other) {
    return IntStream.range(0, one.length).mapToDouble(i -> one[i] * other[i]).sum();
  }
}
