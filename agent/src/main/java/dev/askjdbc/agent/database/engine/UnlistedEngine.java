package dev.askjdbc.agent.database.engine;

import static java.util.Comparator.comparing;

import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.engine.DatabaseError.Kind;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.schema.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Any other engine, through JDBC alone. It asks for every protection and can verify none. */
class UnlistedEngine implements Engine {
  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "pg_catalog", "sys", "syscat", "sysibm", "system_lobs");

  private interface Lookup {
    ResultSet open() throws SQLException;
  }

  @Override
  public DatabaseSession session(Connection caller) throws SQLException {
    String address = DatabaseSession.address(caller);
    String schema = schema(caller);
    TextRow who = who(caller);
    return new DatabaseSession(
        address + " " + caller.getCatalog(),
        address.contains(":mem")
            ? DatabaseSession.Storage.PRIVATE_MEMORY
            : DatabaseSession.Storage.LASTING,
        who.text(1),
        who.text(2),
        searchPath(caller, schema),
        schema,
        "");
  }

  @Override
  public void enter(ReadOnlyScope scope) throws SQLException {
    Connection connection = scope.connection();
    DatabaseMetaData abilities = connection.getMetaData();
    if (!connection.getAutoCommit()) {
      scope.nest();
      if (abilities.supportsSavepoints()) {
        Savepoint savepoint = connection.setSavepoint("askjdbc");
        scope.onClose(() -> tried(() -> connection.releaseSavepoint(savepoint)));
        scope.onClose(() -> connection.rollback(savepoint));
      }
      return;
    }
    if (!connection.isReadOnly() && tried(() -> connection.setReadOnly(true))) {
      scope.onClose(() -> connection.setReadOnly(false));
    }
    if (abilities.supportsTransactions()) {
      scope.begin();
    }
  }

  @Override
  public void adopt(ReadOnlyScope scope, DatabaseSession caller) throws SQLException {
    if (!caller.pathSetting().isEmpty()) {
      scope.connection().setSchema(caller.pathSetting());
    }
  }

  @Override
  public String stamp(ReadOnlyScope scope) throws SQLException {
    return ReadOnlyScope.digest(columns(scope));
  }

  @Override
  public Listing list(ReadOnlyScope scope) throws SQLException {
    Listing listing = new Listing();
    addTables(scope, listing);
    for (TextRow row : columns(scope)) {
      boolean isEnum = row.text(6).startsWith("ENUM(") && row.text(6).endsWith(")");
      listing.column(
          name(row, 2),
          row.text(4),
          isEnum ? "ENUM" : row.text(6),
          !row.text(18).equals("NO"),
          row.text(12),
          isEnum ? row.literals(6, Dialect.STANDARD) : List.of());
    }
    addKeys(scope, listing);
    return listing;
  }

  /** The session's user and role. */
  TextRow who(Connection caller) throws SQLException {
    return new TextRow(List.of(Objects.toString(caller.getMetaData().getUserName(), ""), ""));
  }

  List<String> searchPath(Connection caller, String schema) throws SQLException {
    return List.of(schema);
  }

  /** The table in a row of JDBC's metadata, whose schema is in the given column. */
  TableName name(TextRow row, int schema) {
    return row.table(schema);
  }

  void addKeys(ReadOnlyScope scope, Listing listing) throws SQLException {
    DatabaseMetaData metaData = scope.connection().getMetaData();
    String catalog = scope.connection().getCatalog();
    for (TableName table : listing.names(false)) {
      String schema = table.schema().isEmpty() ? null : table.schema();
      List<TextRow> primary =
          rows(scope, () -> metaData.getPrimaryKeys(catalog, schema, table.name()));
      primary.stream()
          .sorted(comparing(row -> Integer.parseInt(row.text(5))))
          .forEach(row -> listing.key(table, Listing.Key.PRIMARY, "", row.text(4), table, ""));
      for (TextRow row :
          rows(scope, () -> metaData.getImportedKeys(catalog, schema, table.name()))) {
        String id = row.text(12) + " " + row.table(2);
        listing.key(table, Listing.Key.FOREIGN, id, row.text(8), row.table(2), row.text(4));
      }
      for (TextRow row :
          rows(scope, () -> metaData.getIndexInfo(catalog, schema, table.name(), true, true))) {
        if (row.text(13).isEmpty()) { // A partial index is no key.
          listing.key(table, Listing.Key.UNIQUE, row.text(6), row.text(9), table, "");
        }
      }
    }
  }

  @Override
  public Kind kind(SQLException error) {
    return DatabaseErrors.byState(error);
  }

  @Override
  public String walls() {
    return "JDBC's read-only hint and a rollback, which this engine may ignore: use a SELECT-only account";
  }

  void addTables(ReadOnlyScope scope, Listing listing) throws SQLException {
    Connection connection = scope.connection();
    for (TextRow row :
        rows(
            scope,
            () -> connection.getMetaData().getTables(connection.getCatalog(), null, "%", null))) {
      String type = row.text(4).toUpperCase(Locale.ROOT);
      if (type.matches("(?!SYSTEM).*(TABLE|VIEW|EXTERNAL|SNAPSHOT)") && isUsers(row)) {
        // JDBC does not say which tables have row security, so any may.
        listing.table(name(row, 2), type.endsWith("VIEW"), row.text(5), "", true);
      }
    }
  }

  /** Whether a driver accepted something that many refuse, each with an exception of its own. */
  static boolean tried(ReadOnlyScope.Action action) {
    try {
      action.run();
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  /** Google's driver for BigQuery does not say, and every table's name is then qualified. */
  private static String schema(Connection connection) throws SQLException {
    try {
      return Objects.toString(connection.getSchema(), "");
    } catch (SQLFeatureNotSupportedException e) {
      return "";
    }
  }

  private static List<TextRow> columns(ReadOnlyScope scope) throws SQLException {
    Connection connection = scope.connection();
    return rows(
            scope,
            () -> connection.getMetaData().getColumns(connection.getCatalog(), null, "%", "%"))
        .stream()
        .filter(UnlistedEngine::isUsers)
        .toList();
  }

  private static boolean isUsers(TextRow row) {
    return !SYSTEM_SCHEMAS.contains(row.text(2).toLowerCase(Locale.ROOT));
  }

  private static List<TextRow> rows(ReadOnlyScope scope, Lookup lookup) throws SQLException {
    scope.deadline().check();
    try (ResultSet results = lookup.open()) {
      return TextRow.all(results);
    } catch (SQLFeatureNotSupportedException e) {
      return List.of();
    }
  }
}
