package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.guard.dialect.Dialect;
import java.sql.SQLException;
import java.util.List;

/**
 * The queries that list an engine's whole catalog. The first three start with a schema and a table.
 *
 * @param tables then: is a view, comment, definition, rows depend on the session
 * @param columns then, in order: name, type, nullable, comment, readable, labels as literals, and
 *     optionally the expression that generates it
 * @param keys then, in order: PRIMARY, UNIQUE or FOREIGN, key, column, and the target's schema,
 *     table and column
 * @param functions the names of the user's own functions, and optionally their code
 */
record CatalogQueries(String tables, String columns, String keys, String functions) {
  Listing read(ReadOnlyScope scope, Dialect dialect) throws SQLException {
    Listing listing = new Listing();
    addTables(listing, scope.rows(tables));
    addColumns(listing, scope.rows(columns), dialect);
    addKeys(listing, scope.rows(keys));
    addFunctions(listing, scope.rows(functions));
    return listing;
  }

  static void addTables(Listing listing, List<TextRow> rows) {
    for (TextRow row : rows) {
      // The listing takes a personal view with no definition for one of an engine that shows none.
      boolean withheld = row.flag(3) && row.text(5).isEmpty();
      listing.table(row.table(1), row.flag(3), row.text(4), row.text(5), row.flag(6) && !withheld);
    }
  }

  static void addColumns(Listing listing, List<TextRow> rows, Dialect dialect) {
    for (TextRow row : rows) {
      List<String> labels = row.literals(8, dialect);
      // The type's name would repeat the labels, which a mask must be able to hide.
      String type = !labels.isEmpty() && row.text(4).contains("'") ? "ENUM" : row.text(4);
      listing.column(row.table(1), row.text(3), type, row.flag(5), row.text(6), labels);
      if (row.cells().size() > 8) {
        listing.formula(row.table(1), row.text(3), row.text(9));
      }
      if (!row.flag(7)) {
        listing.deny(row.table(1), row.text(3));
      }
    }
  }

  static void addFunctions(Listing listing, List<TextRow> rows) {
    for (TextRow row : rows) {
      listing.function(row.text(1));
      if (row.cells().size() > 1) {
        listing.body(row.text(1), row.text(2));
      }
    }
  }

  static void addKeys(Listing listing, List<TextRow> rows) {
    for (TextRow row : rows) {
      Listing.Key sort = Listing.Key.valueOf(row.text(3));
      listing.key(row.table(1), sort, row.text(4), row.text(5), row.table(6), row.text(8));
    }
  }
}
