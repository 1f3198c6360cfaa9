package dev.askjdbc.agent.draft.context;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.askjdbc.agent.database.joins.Join;
import dev.askjdbc.agent.database.joins.JoinGraph;
import dev.askjdbc.guard.schema.Schema;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Orders tables by how likely a question is to need them.
 *
 * <p>Each clue is spread along keys on its own, and a table keeps only the best share of it that
 * arrives. So a group of joined tables that explains all of a question beats a hub that hears the
 * same word from many neighbours, and a link table that the question never names is carried along.
 */
final class Ranking {
  private static final double PER_JOIN = 0.7;
  private static final int JOINS = 3;
  private static final double VALUE = 1.5;

  private final Schema schema;
  private final TableIndex index;
  private final JoinGraph graph;
  private final Map<TableName, Double> scores = new HashMap<>();

  Ranking(Schema schema, TableIndex index, JoinGraph graph) {
    this.schema = schema;
    this.index = index;
    this.graph = graph;
  }

  void addWords(List<QuestionWord> mentions) {
    mentions.forEach(mention -> add(index.scores(mention)));
  }

  void addValues(List<ValueMatch> matches) {
    for (List<ValueMatch> same :
        matches.stream().collect(groupingBy(ValueMatch::phrase)).values()) {
      double score = VALUE * index.rarity(1);
      add(same.stream().collect(toMap(match -> match.table().name(), match -> score, Math::max)));
    }
  }

  /** Adds a clue whose strength for each table lies between 0 and 1. */
  void addSimilarities(Map<TableName, Double> similarities) {
    Map<TableName, Double> clue = new HashMap<>(similarities);
    clue.replaceAll((table, similarity) -> similarity * 2 * index.rarity(1));
    add(clue);
  }

  /** Every table, likeliest first; ties keep the schema's order. */
  List<Table> tables() {
    record Scored(Table table, double score) {}
    return schema.tables().stream()
        .map(table -> new Scored(table, scores.getOrDefault(table.name(), 0.0)))
        .sorted(comparingDouble(scored -> -scored.score()))
        .map(Scored::table)
        .toList();
  }

  private void add(Map<TableName, Double> clue) {
    Map<TableName, Double> reached = new HashMap<>(clue);
    Map<TableName, Double> raised = clue;
    for (int step = 0; step < JOINS; step++) {
      Map<TableName, Double> next = new HashMap<>();
      raised.forEach(
          (table, score) -> {
            for (Join join : graph.at(table)) {
              TableName other = join.other(table);
              if (score * PER_JOIN > reached.getOrDefault(other, Double.NEGATIVE_INFINITY)) {
                reached.put(other, score * PER_JOIN);
                next.put(other, score * PER_JOIN);
              }
            }
          });
      raised = next;
    }
    reached.forEach((table, score) -> scores.merge(table, score, Double::sum));
  }
}
