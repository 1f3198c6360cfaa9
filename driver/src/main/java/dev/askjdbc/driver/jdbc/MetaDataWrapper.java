package dev.askjdbc.driver.jdbc;

import dev.askjdbc.agent.database.engine.ConnectionLock;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes the real database and driver, from which tools choose their dialect, and lists our
 * views too.
 */
final class MetaDataWrapper implements ForwardingDatabaseMetaData {
  private static final String PRIMARY_KEYS =
      "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ PK_NAME";
  private static final String FOREIGN_KEYS =
      "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ UPDATE_RULE DELETE_RULE FK_NAME PK_NAME DEFERRABILITY";
  private static final String INDEXES =
      "TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE INDEX_QUALIFIER INDEX_NAME TYPE ORDINAL_POSITION COLUMN_NAME ASC_OR_DESC CARDINALITY PAGES FILTER_CONDITION";
  private static final String ROW_IDENTIFIERS =
      "SCOPE COLUMN_NAME DATA_TYPE TYPE_NAME COLUMN_SIZE BUFFER_LENGTH DECIMAL_DIGITS PSEUDO_COLUMN";

  private final DatabaseMetaData real;
  private final ViewMetaData views;
  private final ConnectionWrapper connection;

  MetaDataWrapper(DatabaseMetaData real, ConnectionWrapper connection) {
    this.real = real;
    this.views = new ViewMetaData(real, connection.session());
    this.connection = connection;
  }

  @Override
  public DatabaseMetaData delegate() {
    return real;
  }

  @Override
  public ConnectionLock lock() {
    return connection.lease().lock();
  }

  @Override
  public @Nullable ResultSet wrap(@Nullable ResultSet rows) {
    return rows == null ? null : new ResultSetWrapper(rows, connection, null);
  }

  @Override
  public Connection getConnection() throws SQLException {
    real.getConnection();
    return connection;
  }

  @Override
  public @Nullable String getURL() throws SQLException {
    String url = ForwardingDatabaseMetaData.super.getURL();
    return url == null ? null : ConnectionUrl.withoutPasswords(url);
  }

  @Override
  public @Nullable ResultSet getCatalogs() throws SQLException {
    return with(
        views.catalogs(), () -> ForwardingDatabaseMetaData.super.getCatalogs(), "TABLE_CAT");
  }

  @Override
  public @Nullable ResultSet getSchemas() throws SQLException {
    return with(
        views.schemas(null, null),
        () -> ForwardingDatabaseMetaData.super.getSchemas(),
        "TABLE_CATALOG",
        "TABLE_SCHEM");
  }

  @Override
  public @Nullable ResultSet getSchemas(@Nullable String catalog, @Nullable String schema)
      throws SQLException {
    return with(
        views.schemas(catalog, schema),
        () -> ForwardingDatabaseMetaData.super.getSchemas(catalog, schema),
        "TABLE_CATALOG",
        "TABLE_SCHEM");
  }

  @Override
  public @Nullable ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      String @Nullable [] types)
      throws SQLException {
    return with(
        views.tables(catalog, schema, table, types),
        () -> ForwardingDatabaseMetaData.super.getTables(catalog, schema, table, types),
        "TABLE_TYPE",
        "TABLE_CAT",
        "TABLE_SCHEM",
        "TABLE_NAME");
  }

  @Override
  public @Nullable ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return with(
        views.columns(catalog, schema, table, column),
        () -> ForwardingDatabaseMetaData.super.getColumns(catalog, schema, table, column),
        "TABLE_CAT",
        "TABLE_SCHEM",
        "TABLE_NAME");
  }

  @Override
  public @Nullable ResultSet getTablePrivileges(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return with(
        views.privileges(catalog, schema, table),
        () -> ForwardingDatabaseMetaData.super.getTablePrivileges(catalog, schema, table),
        "TABLE_CAT",
        "TABLE_SCHEM",
        "TABLE_NAME");
  }

  @Override
  public @Nullable ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return views.isView(catalog, schema, table)
        ? ViewMetaData.empty(PRIMARY_KEYS)
        : ForwardingDatabaseMetaData.super.getPrimaryKeys(catalog, schema, table);
  }

  @Override
  public @Nullable ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return views.isView(catalog, schema, table)
        ? ViewMetaData.empty(FOREIGN_KEYS)
        : ForwardingDatabaseMetaData.super.getImportedKeys(catalog, schema, table);
  }

  @Override
  public @Nullable ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return views.isView(catalog, schema, table)
        ? ViewMetaData.empty(FOREIGN_KEYS)
        : ForwardingDatabaseMetaData.super.getExportedKeys(catalog, schema, table);
  }

  @Override
  public @Nullable ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return views.isView(catalog, schema, table)
        ? ViewMetaData.empty(INDEXES)
        : ForwardingDatabaseMetaData.super.getIndexInfo(
            catalog, schema, table, unique, approximate);
  }

  @Override
  public @Nullable ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      int scope,
      boolean nullable)
      throws SQLException {
    return views.isView(catalog, schema, table)
        ? ViewMetaData.empty(ROW_IDENTIFIERS)
        : ForwardingDatabaseMetaData.super.getBestRowIdentifier(
            catalog, schema, table, scope, nullable);
  }

  /**
   * SQLite takes a schema before a name but does not say so, and tools would leave {@code ask} out.
   */
  @Override
  public boolean supportsSchemasInDataManipulation() throws SQLException {
    return ForwardingDatabaseMetaData.super.supportsSchemasInDataManipulation()
        || !views.schemas(null, null).isEmpty();
  }

  @Override
  public String toString() {
    return real.toString();
  }

  private static @Nullable ResultSet with(
      List<Map<String, Object>> ours, SqlWork<@Nullable ResultSet> theirs, String... order)
      throws SQLException {
    ResultSet listing = theirs.run();
    return listing == null || ours.isEmpty() ? listing : ViewMetaData.merge(listing, ours, order);
  }
}
