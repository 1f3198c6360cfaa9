package dev.askjdbc.agent.draft.context;

import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.schema.Schema;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Folds tables such as {@code events_2024_01} and {@code events_2024_02} into one entry. */
final class Partitions {
  private record Likeness(String schema, String name, List<String> columns) {
    static Likeness of(Table table) {
      return new Likeness(
          table.name().schema(),
          table.name().name().replaceAll("\\d+", "0"),
          table.columns().stream().map(Column::name).toList());
    }
  }

  /** Each table's family, itself included, in order of name. */
  private final Map<TableName, List<Table>> families = new HashMap<>();

  private Partitions(Schema schema) {
    schema.tables().stream()
        .sorted(Comparator.comparing(table -> table.name().name()))
        .collect(Collectors.groupingBy(Likeness::of))
        .values()
        .forEach(family -> family.forEach(table -> families.put(table.name(), family)));
  }

  static Partitions of(Catalog catalog) {
    return catalog.derived(Partitions.class, known -> new Partitions(known.schema()));
  }

  /** Keeps the order, and the first table of each family stands for the rest. */
  List<ShownTable> fold(List<Table> ranked) {
    Set<TableName> eldest = new HashSet<>();
    List<ShownTable> folded = new ArrayList<>();
    for (Table table : ranked) {
      List<Table> family = families.getOrDefault(table.name(), List.of(table));
      if (family.size() == 1) {
        folded.add(ShownTable.whole(table));
      } else if (eldest.add(family.get(0).name())) {
        List<Table> others =
            family.stream().filter(other -> !other.name().equals(table.name())).toList();
        folded.add(new ShownTable(table, table.columns(), others));
      }
    }
    return folded;
  }
}
