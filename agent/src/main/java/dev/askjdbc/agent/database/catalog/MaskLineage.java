package dev.askjdbc.agent.database.catalog;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.dialect.Feature;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.schema.Schema;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Carries masks and row security to wherever the same values appear: along foreign keys, into
 * generated columns, between a table and its parts, and up through views and their functions. Where
 * it cannot tell, it masks more and caches less.
 */
final class MaskLineage {
  private static final Pattern WHOLE_ROW =
      Pattern.compile("(select|,|\\.)\\s*+\\*|to_jsonb?\\s*+\\(");

  private final Schema schema;
  private final Listing listing;
  private final Dialect dialect;
  private final Map<String, List<Table>> byName;
  private final boolean hasMasks;
  private final Map<TableName, Table> done = new HashMap<>();

  private MaskLineage(Schema schema, Listing listing, Dialect dialect) {
    this.schema = schema;
    this.listing = listing;
    this.dialect = dialect;
    this.byName = schema.tables().stream().collect(groupingBy(table -> lower(table.name().name())));
    this.hasMasks = !maskedNames(schema.tables()).isEmpty();
  }

  static List<Table> inherit(Schema schema, Listing listing, Dialect dialect) {
    Schema spread = MaskSpread.over(schema, listing, dialect);
    return spread.tables().stream()
        .map(new MaskLineage(spread, listing, dialect)::resolve)
        .toList();
  }

  /** The table with more of its columns masked, and with row security if {@code personal}. */
  static Table masking(Table table, Predicate<Column> mask, boolean personal) {
    return new Table(
        table.name(),
        table.view(),
        table.comment(),
        table.columns().stream().map(column -> mask.test(column) ? column.mask() : column).toList(),
        table.primaryKey(),
        table.uniqueKeys(),
        table.foreignKeys(),
        table.rowSecurity() || personal);
  }

  private Table resolve(Table table) {
    Table known = done.get(table.name());
    if (known != null) {
      return known;
    }
    done.put(table.name(), table); // Ends a cycle.
    Table resolved = table.view() ? resolveView(table) : table;
    done.put(table.name(), resolved);
    return resolved;
  }

  private Table resolveView(Table view) {
    ViewQuery query = new ViewQuery(listing.definition(view.name()), dialect);
    if (hasMasks && (query.isUnknown() || callsForMasked(view))) {
      return masking(view, column -> true, true);
    }
    if (query.isUnknown()) {
      return masking(view, column -> false, true);
    }
    List<Table> sources =
        query.names().stream()
            .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
            .filter(table -> !table.name().equals(view.name()))
            .map(this::resolve)
            .toList();
    boolean personal = query.readsSession() || sources.stream().anyMatch(Table::rowSecurity);
    Set<String> masked = maskedNames(sources);
    if (masked.isEmpty()) {
      return masking(view, column -> false, personal);
    }
    List<String> path = new ArrayList<>(schema.searchPath());
    if (dialect.has(Feature.VIEWS_READ_IN_AUTHORS_SCHEMA)) {
      path.clear();
    } else if (!dialect.has(Feature.VIEWS_SPELT_FOR_READER)) {
      path.add(0, view.name().schema());
    }
    return masking(view, query.exposes(view, masked, new Schema(sources, path)), personal);
  }

  /** Whether one of a view's functions names a table, and a masked column of it or all of them. */
  private boolean callsForMasked(Table view) {
    for (StoredCode.Piece function : listing.code().functionsOf(view.name())) {
      Set<String> names = function.names();
      Set<String> masked =
          maskedNames(
              names.stream()
                  .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
                  .map(this::resolve)
                  .toList());
      if (masked.stream().anyMatch(names::contains)
          || (!masked.isEmpty() && WHOLE_ROW.matcher(function.text).find())) {
        return true;
      }
    }
    return false;
  }

  private static Set<String> maskedNames(Collection<Table> tables) {
    return tables.stream()
        .flatMap(table -> table.columns().stream())
        .filter(Column::masked)
        .map(column -> lower(column.name()))
        .collect(toSet());
  }

  static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
