package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.schema.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;

/** BigQuery. Its catalog is read through the driver, since a query of it is billed. */
final class BigQuery extends DescribedEngine {
  BigQuery() {
    super(Dialect.BIGQUERY);
  }

  @Override
  List<String> searchPath(Connection caller, String schema) throws SQLException {
    return List.of(caller.getCatalog() + "." + schema);
  }

  @Override
  TableName name(TextRow row, int schema) {
    return new TableName(row.text(schema - 1) + "." + row.text(schema), row.text(schema + 1));
  }

  /** Keys here are rare and never enforced, and reading them costs requests for every table. */
  @Override
  void addKeys(ReadOnlyScope scope, Listing listing) {}

  @Override
  public void enter(ReadOnlyScope scope) {}

  /** A zone can be set only in a script or a session, and each query here stands alone. */
  @Override
  public void useZone(ReadOnlyScope scope, ZoneId zone, String before) {
    if (!zone.normalized().equals(ZoneOffset.UTC)) {
      scope.fallShortOfZone(
          "On BigQuery the day of a TIMESTAMP is that of UTC, and not of ask.zone, unless the query names a zone.");
    }
  }

  @Override
  public Billing billing() {
    return Billing.BY_BYTES;
  }

  @Override
  public OptionalLong bytes(ReadOnlyScope scope, TableName table) throws SQLException {
    String sizes = Dialect.BIGQUERY.quote(table.schema() + ".__TABLES__");
    return number(
        scope.rows(
            "SELECT size_bytes FROM " + sizes + " WHERE type = 1 AND table_id = ?", table.name()));
  }
}
