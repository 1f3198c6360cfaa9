package dev.askjdbc.agent.draft.context;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.joins.JoinGraph;
import dev.askjdbc.guard.schema.Schema;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a schema that a capable model is shown, and its text. */
record Selection(List<Table> tables, String text) {
  private static final int MOST_TABLES = 24;
  private static final int MOST_COLUMNS = 40;
  private static final int LEADERS = 4;
  private static final int TOKENS_A_COLUMN = 3;

  /**
   * The whole schema without examples, if it fits. It does not depend on the question, so endpoints
   * can cache it.
   */
  static Optional<Selection> bare(Schema schema, SchemaText writer, long budget) {
    long columns = schema.tables().stream().mapToLong(table -> table.columns().size()).sum();
    if (columns * TOKENS_A_COLUMN > budget) {
      return Optional.empty();
    }
    return all(schema, writer, false).within(budget);
  }

  /** The likeliest tables and those that connect them, then the bare names of the next. */
  static Selection ranked(
      Catalog catalog, Clues clues, JoinGraph graph, SchemaText writer, long budget) {
    List<ShownTable> folded = Partitions.of(catalog).fold(clues.ranked());
    Map<TableName, ShownTable> queue = new LinkedHashMap<>();
    clues.required().forEach(table -> queue.put(table.name(), ShownTable.whole(table)));
    for (ShownTable shown : folded) {
      ShownTable trimmed = shown.trimmed(MOST_COLUMNS, clues, graph);
      if (queue.size() < LEADERS) {
        links(folded.get(0).table(), shown.table(), catalog.schema(), graph)
            .forEach(
                link ->
                    queue.putIfAbsent(
                        link.name(), ShownTable.whole(link).trimmed(MOST_COLUMNS, clues, graph)));
      }
      queue.putIfAbsent(shown.table().name(), trimmed);
      if (queue.size() >= MOST_TABLES + clues.required().size()) {
        break;
      }
    }
    Map<Table, String> texts = new LinkedHashMap<>();
    long left = budget - budget / 8;
    for (ShownTable shown : queue.values()) {
      String text = fitted(shown, writer, clues, graph, texts.isEmpty() ? left : Long.MAX_VALUE);
      if (!texts.isEmpty() && SchemaText.tokens(text) > left) {
        continue;
      }
      texts.put(shown.table(), text);
      left -= SchemaText.tokens(text);
    }
    List<Table> tables =
        texts.keySet().stream().sorted(comparing(table -> table.name().toString())).toList();
    Set<TableName> shown = tables.stream().map(Table::name).collect(Collectors.toSet());
    List<Table> others =
        folded.stream()
            .map(ShownTable::table)
            .filter(table -> !shown.contains(table.name()))
            .toList();
    String text = tables.stream().map(texts::get).collect(joining("\n\n"));
    return new Selection(tables, text + names(others, writer, budget / 8));
  }

  /** Halves the columns of a table until it fits. */
  private static String fitted(
      ShownTable shown, SchemaText writer, Clues clues, JoinGraph graph, long budget) {
    String text = writer.compact(shown, true);
    int columns = shown.columns().size();
    return SchemaText.tokens(text) <= budget || columns <= 2
        ? text
        : fitted(shown.trimmed(columns / 2, clues, graph), writer, clues, graph, budget);
  }

  private static Stream<Table> links(Table from, Table to, Schema schema, JoinGraph graph) {
    return graph.connect(List.of(from.name(), to.name()), any -> true).orElse(List.of()).stream()
        .flatMap(join -> Stream.of(join.from(), join.to()))
        .filter(name -> !name.equals(from.name()) && !name.equals(to.name()))
        .flatMap(name -> schema.table(name).stream());
  }

  private static String names(List<Table> tables, SchemaText writer, long budget) {
    List<String> names = new ArrayList<>();
    long left = budget;
    for (Table table : tables) {
      String name = writer.name(table.name());
      left -= SchemaText.tokens(name) + 1;
      if (left < 0) {
        names.add("and " + (tables.size() - names.size()) + " more");
        break;
      }
      names.add(name);
    }
    return names.isEmpty() ? "" : "\n\nNot shown: " + String.join(", ", names);
  }

  static Selection all(Schema schema, SchemaText writer, boolean examples) {
    return new Selection(
        schema.tables(),
        schema.tables().stream()
            .map(table -> writer.compact(ShownTable.whole(table), examples))
            .collect(joining("\n\n")));
  }

  Optional<Selection> within(long budget) {
    return Optional.of(this).filter(selection -> SchemaText.tokens(text) <= budget);
  }
}
