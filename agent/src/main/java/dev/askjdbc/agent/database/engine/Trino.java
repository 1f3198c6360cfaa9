package dev.askjdbc.agent.database.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.DatabaseSettings;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.call.text.Digest;
import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.engine.DatabaseError.Kind;
import dev.askjdbc.guard.dialect.Dialect;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Trino: a read-only transaction, over all catalogs. A schema is called {@code catalog.schema}.
 *
 * <p>Trino has no savepoints, and any error or cancel aborts a transaction. But its sessions live
 * in the client, where a transaction is only an id sent with each request. So the caller's is put
 * aside for the length of the scope, and the server never connects it with our work.
 */
final class Trino implements Engine {
  private static final String CONNECTION_TYPE = "io.trino.jdbc.TrinoConnection";

  private static final String CATALOGS =
      "SELECT catalog_name FROM system.metadata.catalogs WHERE catalog_name <> 'system' ORDER BY 1";

  /** Takes a catalog as a literal and as a name. Materialized views are listed as tables. */
  private static final String TABLES =
      """
      SELECT %1$s || '.' || t.table_schema, t.table_name,
        t.table_type = 'VIEW' OR m.name IS NOT NULL, c.comment,
        coalesce(v.view_definition, m.definition), false
      FROM %2$s.information_schema.tables t
        LEFT JOIN %2$s.information_schema.views v
          ON v.table_schema = t.table_schema AND v.table_name = t.table_name
        LEFT JOIN system.metadata.materialized_views m
          ON m.catalog_name = %1$s AND m.schema_name = t.table_schema AND m.name = t.table_name
        LEFT JOIN system.metadata.table_comments c
          ON c.catalog_name = %1$s AND c.schema_name = t.table_schema AND c.table_name = t.table_name
      WHERE t.table_schema <> 'information_schema' ORDER BY 1, 2""";

  private static final String COLUMNS =
      """
      SELECT %1$s || '.' || table_schema, table_name, column_name, data_type, is_nullable <> 'NO',
        comment, true, ''
      FROM %2$s.information_schema.columns
      WHERE table_schema <> 'information_schema' ORDER BY 1, 2, ordinal_position""";

  /** The only catalogs worth listing; empty for all. */
  private final List<String> named;

  /**
   * Catalogs that {@code ask.tables} rules out are left alone, since one may be slow or down. Masks
   * need them all, because a visible view may read a masked column of any.
   */
  Trino(Settings settings) {
    List<String> shown = settings.get(DatabaseSettings.TABLES);
    boolean narrows =
        settings.get(DatabaseSettings.MASK).isEmpty()
            && shown.stream().allMatch(pattern -> pattern.matches("\\w+\\.[^.]+\\.[^.]+"));
    this.named =
        shown.stream()
            .filter(pattern -> narrows)
            .map(pattern -> pattern.substring(0, pattern.indexOf('.')).toLowerCase(Locale.ROOT))
            .toList();
  }

  @Override
  public DatabaseSession session(Connection caller) throws SQLException {
    TextRow row;
    try (ReadOnlyScope scope = new ReadOnlyScope(this, caller, Deadline.after(Duration.ZERO))) {
      leaveTransaction(scope);
      row = TextRow.first(caller, "SELECT current_user, current_timezone()");
    }
    String path =
        Objects.toString(caller.getCatalog(), "") + "." + Objects.toString(caller.getSchema(), "");
    // With the user, these are all that access rules and row filters can tell sessions apart by.
    VendorApi.Api client = client(caller);
    String rights =
        Digest.of(client.field("roles").toString(), client.field("extraCredentials").toString());
    return new DatabaseSession(
        DatabaseSession.address(caller),
        DatabaseSession.Storage.LASTING,
        row.text(1),
        rights,
        List.of(path.toLowerCase(Locale.ROOT)),
        path,
        row.text(2));
  }

  @Override
  public void enter(ReadOnlyScope scope) throws SQLException {
    leaveTransaction(scope);
    scope.execute("START TRANSACTION READ ONLY");
    scope.onClose(() -> scope.execute("ROLLBACK"));
  }

  @Override
  public void useZone(ReadOnlyScope scope, ZoneId zone, String before) throws SQLException {
    scope.set(
        "SET TIME ZONE ", Dialect.TRINO.literal(ZoneNames.of(zone)), Dialect.TRINO.literal(before));
  }

  @Override
  public void adopt(ReadOnlyScope scope, DatabaseSession caller) throws SQLException {
    String[] path = caller.pathSetting().split("\\.", 2);
    scope.connection().setCatalog(path[0].isEmpty() ? null : path[0]);
    scope.connection().setSchema(path[1].isEmpty() ? null : path[1]);
    scope.execute("SET TIME ZONE " + Dialect.TRINO.literal(caller.timeZone()));
  }

  /** The driver takes a local time only if it is told the type. */
  @Override
  public void bind(PreparedStatement statement, int index, Parameter value) throws SQLException {
    if (value.value() instanceof LocalDateTime time) {
      statement.setObject(index, time, Types.TIMESTAMP);
    } else if (value.value() instanceof LocalTime time) {
      statement.setObject(index, time, Types.TIME);
    } else {
      value.bind(statement, index);
    }
  }

  /** Connectors have no version of their schema, so the columns themselves are compared. */
  @Override
  public String stamp(ReadOnlyScope scope) throws SQLException {
    List<String> catalogs = catalogs(scope);
    return ReadOnlyScope.digest(rows(scope, TABLES, catalogs))
        + ReadOnlyScope.digest(rows(scope, COLUMNS, catalogs));
  }

  @Override
  public Listing list(ReadOnlyScope scope) throws SQLException {
    List<String> catalogs = catalogs(scope);
    Listing listing = new Listing();
    CatalogQueries.addTables(listing, rows(scope, TABLES, catalogs));
    CatalogQueries.addColumns(listing, rows(scope, COLUMNS, catalogs), Dialect.TRINO);
    return listing;
  }

  /** The most rows that any step gives. A step without statistics says NaN. */
  @Override
  public OptionalDouble estimate(ReadOnlyScope scope, String sql, List<Parameter> values)
      throws SQLException {
    return ExplainPlans.explain(scope, sql, values).findValues("outputRowCount").stream()
        .filter(JsonNode::isNumber)
        .mapToDouble(JsonNode::asDouble)
        .max();
  }

  /** The driver gives no SQLState. These are the numbers of Trino's {@code StandardErrorCode}. */
  @Override
  public Kind kind(SQLException error) {
    boolean ofArguments = String.valueOf(error.getMessage()).contains("Unexpected parameters");
    return switch (error.getErrorCode()) {
      case 1 -> Kind.SYNTAX;
      case 4 -> Kind.PERMISSION;
      case 6 -> ofArguments ? Kind.TYPE : Kind.UNKNOWN_FUNCTION;
      case 7, 9, 10, 19, 58, 59 -> Kind.TYPE;
      case 8 -> Kind.DIVISION_BY_ZERO;
      case 23 -> Kind.WRITE;
      case 44, 45, 46, 47 -> Kind.UNKNOWN_NAME;
      case 62 -> Kind.AMBIGUOUS;
      case 64, 67, 73, 74 -> Kind.GROUPING;
      case 0x20003 -> Kind.TIMEOUT;
      default -> error.getCause() instanceof UncheckedIOException ? Kind.CONNECTION : Kind.OTHER;
    };
  }

  @Override
  public String walls() {
    return "a read-only transaction, always rolled back; only the guard keeps table functions from passing a query through";
  }

  private List<String> catalogs(ReadOnlyScope scope) throws SQLException {
    return scope.rows(CATALOGS).stream()
        .map(row -> row.text(1))
        .filter(catalog -> named.isEmpty() || named.contains(catalog))
        .toList();
  }

  private static List<TextRow> rows(ReadOnlyScope scope, String query, List<String> catalogs)
      throws SQLException {
    List<TextRow> rows = new ArrayList<>();
    for (String catalog : catalogs) {
      rows.addAll(
          scope.rows(
              query.formatted(Dialect.TRINO.literal(catalog), Dialect.TRINO.quote(catalog))));
    }
    return rows;
  }

  /** With no id, turning auto-commit on has nothing to commit. */
  @SuppressWarnings("unchecked") // The id is only ever put back where it was found.
  private static void leaveTransaction(ReadOnlyScope scope) throws SQLException {
    Connection connection = scope.connection();
    var transaction = (AtomicReference<Object>) client(connection).field("transactionId");
    Object callers = transaction.getAndSet(null);
    scope.onClose(() -> transaction.set(callers));
    if (callers != null) {
      scope.standApart();
    }
    if (!connection.getAutoCommit()) {
      connection.setAutoCommit(true);
      scope.onClose(() -> connection.setAutoCommit(false));
    }
  }

  private static VendorApi.Api client(Connection connection) throws SQLException {
    return VendorApi.api(connection, CONNECTION_TYPE)
        .orElseThrow(
            () ->
                Failure.BAD_INPUT.because(
                    "This Trino connection does not unwrap, so an ASK would put its transaction at risk. Connect with a jdbc:ask:trino: URL."));
  }
}
