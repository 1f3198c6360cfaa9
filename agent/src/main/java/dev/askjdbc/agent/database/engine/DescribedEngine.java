package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.engine.DatabaseError.Kind;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.schema.TableName;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An engine that a resource file describes. What the file leaves out is done through JDBC alone.
 *
 * <ul>
 *   <li>{@code walls}: what stands behind the guard.
 *   <li>{@code who}: a query for the session's user and role, where the driver does not tell them.
 *   <li>{@code also.searched}: a schema that is searched after the session's own.
 *   <li>{@code open}: a query that gives NULL unless the caller has a transaction open.
 *   <li>{@code begin}: a command that makes a new transaction read-only.
 *   <li>{@code savepoint}, {@code undo}: commands that enclose work in the caller's transaction.
 *   <li>{@code errors.end.transaction}: present if a failed query can cost the caller's work.
 *   <li>{@code zone}, {@code set.zone}: a query for the session's time zone, alone or after the
 *       setting's name, and the start of the command that sets it.
 *   <li>{@code stamp}, {@code tables}, {@code columns}, {@code keys}, {@code functions}: see {@link
 *       Engine#stamp} and {@link CatalogQueries}.
 *   <li>{@code definitions}: without {@code tables}, a query for each view's schema, name and
 *       query.
 *   <li>{@code size}: on an engine that bills, a query for a table's bytes, given its schema and
 *       name.
 *   <li>{@code errors}: on each line a {@link Kind}, then vendor codes or a pattern for the
 *       message.
 * </ul>
 */
class DescribedEngine extends UnlistedEngine {
  private final Dialect dialect;
  private final EngineFile file;

  DescribedEngine(Dialect dialect) {
    this.dialect = dialect;
    this.file = EngineFile.of(dialect).orElseThrow();
  }

  @Override
  TextRow who(Connection caller) throws SQLException {
    return file.has("who") ? TextRow.first(caller, file.text("who")) : super.who(caller);
  }

  @Override
  List<String> searchPath(Connection caller, String schema) throws SQLException {
    return Stream.concat(Stream.of(schema), file.text("also.searched").lines()).distinct().toList();
  }

  @Override
  public void enter(ReadOnlyScope scope) throws SQLException {
    if (isInTransaction(scope)) {
      scope.nest();
      if (file.has("errors.end.transaction")) {
        scope.markFragile();
      }
      if (file.has("savepoint")) {
        scope.execute(file.text("savepoint"));
        scope.onClose(() -> scope.execute(file.text("undo")));
      }
      return;
    }
    scope.begin();
    if (file.has("begin")) {
      scope.execute(file.text("begin"));
    }
  }

  @Override
  public void useZone(ReadOnlyScope scope, ZoneId zone, String unknown) throws SQLException {
    if (file.has("zone")) {
      List<String> cells = scope.rows(file.text("zone")).get(0).cells();
      String before = cells.get(Math.min(1, cells.size() - 1));
      scope.set(
          file.text("set.zone") + " ",
          dialect.literal(ZoneNames.listed(zone)),
          dialect.literal(before));
    }
  }

  @Override
  public String stamp(ReadOnlyScope scope) throws SQLException {
    return file.has("stamp")
        ? scope.digest(file.text("stamp"))
        : super.stamp(scope) + ReadOnlyScope.digest(definitions(scope));
  }

  /** Each view's schema, name and query, where the list of tables does not give them. */
  List<TextRow> definitions(ReadOnlyScope scope) throws SQLException {
    return rows(scope, "definitions");
  }

  @Override
  public Listing list(ReadOnlyScope scope) throws SQLException {
    Listing listing = file.has("tables") ? new Listing() : super.list(scope);
    CatalogQueries.addTables(listing, rows(scope, "tables"));
    definitions(scope).forEach(row -> listing.define(row.table(1), row.text(3)));
    CatalogQueries.addColumns(listing, rows(scope, "columns"), dialect);
    CatalogQueries.addKeys(listing, rows(scope, "keys"));
    CatalogQueries.addFunctions(listing, rows(scope, "functions"));
    return listing;
  }

  @Override
  void addKeys(ReadOnlyScope scope, Listing listing) throws SQLException {
    if (!file.has("keys")) {
      super.addKeys(scope, listing);
    }
  }

  @Override
  public Billing billing() {
    return file.has("size") ? Billing.BY_TIME : Billing.NONE;
  }

  @Override
  public OptionalLong bytes(ReadOnlyScope scope, TableName table) throws SQLException {
    return number(scope.rows(file.text("size"), table.schema(), table.name()));
  }

  @Override
  public Kind kind(SQLException error) {
    for (String line : file.text("errors").lines().toList()) {
      String signs = line.substring(line.indexOf(' ') + 1);
      boolean matches =
          Character.isDigit(signs.charAt(0))
              ? List.of(signs.split(" ", -1)).contains(String.valueOf(error.getErrorCode()))
              : Pattern.compile(signs).matcher(String.valueOf(error.getMessage())).find();
      if (matches) {
        return Kind.valueOf(line.substring(0, line.indexOf(' ')));
      }
    }
    return super.kind(error);
  }

  @Override
  public String walls() {
    return file.text("walls");
  }

  /** The number in the first cell, if there is one. */
  static OptionalLong number(List<TextRow> rows) {
    return rows.stream()
        .map(row -> row.text(1))
        .filter(cell -> !cell.isEmpty())
        .mapToLong(cell -> new BigDecimal(cell).longValue())
        .findFirst();
  }

  /** With no query to ask, the driver is: JDBC has it refuse to turn read-only in a transaction. */
  private boolean isInTransaction(ReadOnlyScope scope) throws SQLException {
    Connection connection = scope.connection();
    if (file.has("open")) {
      try {
        return !TextRow.first(connection, file.text("open")).text(1).isEmpty();
      } catch (SQLException notAllowed) {
        return true; // Beginning a transaction of our own could end the caller's.
      }
    }
    boolean wasReadOnly = connection.isReadOnly();
    if (!connection.getAutoCommit() || !tried(() -> connection.setReadOnly(true))) {
      return true;
    }
    scope.onClose(() -> connection.setReadOnly(wasReadOnly));
    return false;
  }

  private List<TextRow> rows(ReadOnlyScope scope, String section) throws SQLException {
    return file.has(section) ? scope.rows(file.text(section)) : List.of();
  }
}
