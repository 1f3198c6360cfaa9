package dev.askjdbc.agent.database.catalog;

import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.schema.ForeignKey;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an engine says of its tables, gathered row by row. It includes what the user cannot read,
 * because a readable view inherits masks and row security from the tables beneath it. Rows about a
 * table that was not listed first are ignored.
 */
public final class Listing {
  /** The sorts of key. */
  public enum Key {
    PRIMARY,
    UNIQUE,
    FOREIGN
  }

  private final Map<TableName, Entry> entries = new LinkedHashMap<>();
  private final Map<TableName, List<TableName>> wholes = new HashMap<>();

  private final List<Map.Entry<String, String>> bodies = new ArrayList<>();
  private final List<String> functions = new ArrayList<>();
  private @Nullable StoredCode code;

  /**
   * Lists a table or view.
   *
   * @param definition a view's query or CREATE statement; empty if the engine does not show it
   * @param personal whether its rows may depend on the session that asks
   */
  public void table(
      TableName name, boolean view, String comment, String definition, boolean personal) {
    entries.put(name, new Entry(name, view, comment, definition, personal));
  }

  /** Records the query of a view that was listed without one. */
  public void define(TableName view, String definition) {
    Entry entry = entries.get(view);
    if (entry != null) {
      entry.definition = definition;
    }
  }

  /** Lists a table's next column. One with labels is an enum. */
  public void column(
      TableName table,
      String name,
      String type,
      boolean nullable,
      String comment,
      List<String> labels) {
    Entry entry = entries.get(table);
    if (entry != null) {
      Column.Kind kind = labels.isEmpty() ? TypeNames.kind(type) : Column.Kind.TEXT;
      entry.columns.add(new Column(name, kind, type, nullable, comment, labels, false));
      entry.readable.add(name);
    }
  }

  /** Records that the user may not read a column. */
  public void deny(TableName table, String column) {
    Entry entry = entries.get(table);
    if (entry != null) {
      entry.readable.remove(column);
    }
  }

  /** Records that the user may read nothing of a table whose columns are already listed. */
  public void deny(TableName table) {
    Entry entry = entries.get(table);
    if (entry != null) {
      entry.readable.clear();
    }
  }

  /** Lists the next column of a key. The target matters for a foreign key alone. */
  public void key(
      TableName table, Key sort, String id, String column, TableName target, String targetColumn) {
    Entry entry = entries.get(table);
    if (entry != null) {
      KeyParts key =
          entry
              .keys
              .computeIfAbsent(sort, absent -> new LinkedHashMap<>())
              .computeIfAbsent(id, absent -> new KeyParts(target));
      key.columns.add(column);
      key.targetColumns.add(targetColumn);
    }
  }

  /** Records that a table is a partition or a descendant of another, which then shows its rows. */
  public void part(TableName table, TableName whole) {
    wholes.computeIfAbsent(table, absent -> new ArrayList<>()).add(whole);
  }

  /** Records the expression that generates a column, or gives its default. */
  public void formula(TableName table, String column, String expression) {
    Entry entry = entries.get(table);
    if (entry != null && !expression.isEmpty()) {
      entry.formulas.put(column, expression);
    }
  }

  /**
   * Records a table's row security.
   *
   * @param all the conditions of every policy on reading it
   * @param inForce a text that tells which of them bind this session; empty if it is exempt
   */
  public void secure(TableName table, String all, String inForce) {
    Entry entry = entries.get(table);
    if (entry != null) {
      entry.policies = all.isEmpty() ? "false" : all;
      entry.policiesInForce = inForce;
    }
  }

  /**
   * Records the code of a function of the user's, which is empty if the engine does not show it.
   */
  public void body(String function, String text) {
    bodies.add(Map.entry(function, text));
  }

  /** Denies every column that another session may not read. */
  public void limitTo(Listing other) {
    for (Entry entry : entries.values()) {
      entry.readable.removeIf(column -> !other.isReadable(entry.name, column));
    }
  }

  /** The tables that a table is a part of. */
  List<TableName> wholes(TableName table) {
    return wholes.getOrDefault(table, List.of());
  }

  /** Lists a function of the user's own, which a call could reach in place of a built-in. */
  public void function(String name) {
    functions.add(name);
  }

  /** The names listed so far, of views or of tables. */
  public List<TableName> names(boolean views) {
    return entries.values().stream()
        .filter(entry -> entry.view == views)
        .map(entry -> entry.name)
        .toList();
  }

  List<Table> tables() {
    return entries.values().stream().map(Entry::toTable).toList();
  }

  List<String> functions() {
    return functions;
  }

  String definition(TableName view) {
    Entry entry = entries.get(view);
    return entry == null ? "" : entry.definition;
  }

  /** Whether an engine that shows the queries of views keeps this one from the user. */
  boolean hidesDefinition(TableName view) {
    Entry entry = entries.get(view);
    return entry != null && entry.view && entry.definition.isEmpty() && !entry.personal;
  }

  String policies(TableName table) {
    Entry entry = entries.get(table);
    return entry == null ? "" : entry.policies;
  }

  String policiesInForce(TableName table) {
    Entry entry = entries.get(table);
    return entry == null ? "" : entry.policiesInForce;
  }

  /** By column. */
  Map<String, String> formulas(TableName table) {
    Entry entry = entries.get(table);
    return entry == null ? Map.of() : entry.formulas;
  }

  List<Map.Entry<String, String>> bodies() {
    return bodies;
  }

  /** For a listing that is complete. */
  StoredCode code() {
    if (code == null) {
      code = new StoredCode(this);
    }
    return code;
  }

  /** The session's temporary tables and views, in lower case. */
  Set<String> temporaryNames() {
    return entries.values().stream()
        .filter(entry -> entry.personal && List.of("pg_temp", "temp").contains(entry.name.schema()))
        .map(entry -> MaskLineage.lower(entry.name.name()))
        .collect(Collectors.toSet());
  }

  boolean readsMoreOf(TableName table, Listing other) {
    Entry entry = entries.get(table);
    return entry != null
        && entry.readable.stream().anyMatch(column -> !other.isReadable(table, column));
  }

  boolean isReadable(TableName table, String column) {
    Entry entry = entries.get(table);
    return entry != null && entry.readable.contains(column);
  }

  private static final class KeyParts {
    final TableName target;
    final List<String> columns = new ArrayList<>();
    final List<String> targetColumns = new ArrayList<>();

    KeyParts(TableName target) {
      this.target = target;
    }
  }

  private static final class Entry {
    final TableName name;
    final boolean view;
    final String comment;
    String definition;
    final boolean personal;
    final List<Column> columns = new ArrayList<>();
    final Set<String> readable = new HashSet<>();
    final Map<String, String> formulas = new HashMap<>();
    final Map<Key, Map<String, KeyParts>> keys = new HashMap<>();
    String policies = "";
    String policiesInForce = "";

    Entry(TableName name, boolean view, String comment, String definition, boolean personal) {
      this.name = name;
      this.view = view;
      this.comment = comment;
      this.definition = definition;
      this.personal = personal;
    }

    Table toTable() {
      List<String> primary = keys(Key.PRIMARY).stream().flatMap(k -> k.columns.stream()).toList();
      List<List<String>> unique =
          keys(Key.UNIQUE).stream()
              .map(key -> key.columns)
              .filter(key -> !key.equals(primary))
              .distinct()
              .toList();
      List<ForeignKey> foreign =
          keys(Key.FOREIGN).stream()
              .map(key -> new ForeignKey(key.columns, key.target, key.targetColumns))
              .distinct()
              .toList();
      return new Table(name, view, comment, columns, primary, unique, foreign, personal);
    }

    private List<KeyParts> keys(Key sort) {
      return List.copyOf(keys.getOrDefault(sort, Map.of()).values());
    }
  }
}
