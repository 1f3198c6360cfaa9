package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.settings.DatabaseSettings;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.rows.ColumnInfo;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import dev.askjdbc.guard.schema.TableName;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spark SQL and Databricks, which have no transactions. */
final class Spark extends DescribedEngine {
  private static final Pattern SIZE = Pattern.compile("sizeInBytes=([\\d.]+) (\\w)");

  private final boolean hasMasks;

  Spark(Settings settings) {
    super(Dialect.SPARK);
    this.hasMasks = !settings.get(DatabaseSettings.MASK).isEmpty();
  }

  /** Each view's query takes a statement of its own, so they are read only for masks to follow. */
  @Override
  List<TextRow> definitions(ReadOnlyScope scope) throws SQLException {
    Listing listing = new Listing();
    if (hasMasks) {
      addTables(scope, listing);
    }
    List<TextRow> rows = new ArrayList<>();
    for (TableName view : listing.names(true)) {
      tried(
          () -> {
            String query = scope.rows("SHOW CREATE TABLE " + quoted(view)).get(0).text(1);
            rows.add(new TextRow(List.of(view.schema(), view.name(), query)));
          });
    }
    return rows;
  }

  @Override
  public void enter(ReadOnlyScope scope) {}

  /** The catalog holds no keys that are enforced, and Hive's driver fails when asked for them. */
  @Override
  void addKeys(ReadOnlyScope scope, Listing listing) {}

  /**
   * Hive's driver pastes values into the text, where Spark would replace a dollar sign and braces
   * by the server's own settings. So they are written here, as literals that stay what they are.
   */
  @Override
  public PreparedStatement prepare(Connection connection, String sql, List<Parameter> values)
      throws SQLException {
    StringBuilder text = new StringBuilder();
    Iterator<Parameter> next = values.iterator();
    int copied = 0;
    for (Token token : Lexer.tokens(sql, Dialect.SPARK)) {
      if (token.is("?") && next.hasNext()) {
        text.append(sql, copied, token.start())
            .append(" (")
            .append(literal(next.next()))
            .append(") ");
        copied = token.end();
      }
    }
    return connection.prepareStatement(text.append(sql, copied, sql.length()).toString());
  }

  @Override
  public List<ColumnInfo> describe(ReadOnlyScope scope, String sql, List<Parameter> values)
      throws SQLException {
    String empty =
        "SELECT * FROM (" + StatementText.withoutTerminator(sql, Dialect.SPARK) + "\n) LIMIT 0";
    return scope.query(empty, values, results -> ColumnInfo.of(results.getMetaData()));
  }

  @Override
  public Billing billing() {
    return Billing.BY_TIME;
  }

  /** The planner knows the size of a table's files, and gives a huge one if it does not. */
  @Override
  public OptionalLong bytes(ReadOnlyScope scope, TableName table) throws SQLException {

    Matcher size =
        SIZE.matcher(scope.rows("EXPLAIN COST SELECT * FROM " + quoted(table)).toString());
    return size.find()
        ? OptionalLong.of(
            (long)
                (Double.parseDouble(size.group(1))
                    * Math.pow(1024, "BKMGTPE".indexOf(size.group(2)))))
        : OptionalLong.empty();
  }

  private static String quoted(TableName table) {
    return Dialect.SPARK.quote(table.schema()) + "." + Dialect.SPARK.quote(table.name());
  }

  private static String literal(Parameter parameter) {
    Object value = parameter.value();
    if (value == null || value instanceof Boolean) {
      return String.valueOf(value);
    }
    if (value instanceof byte[] bytes) {
      return "X'" + HexFormat.of().formatHex(bytes) + "'";
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    String text = Dialect.SPARK.literal(value.toString());
    if (value instanceof Double || value instanceof Float) {
      return "CAST(" + text + " AS DOUBLE)";
    }
    if (value instanceof LocalDate || value instanceof java.sql.Date) {
      return "DATE " + text;
    }
    if (value instanceof Temporal || value instanceof Timestamp) {
      return "CAST(" + text + " AS TIMESTAMP)";
    }
    return value instanceof Number && value.toString().matches("-?\\d+") ? value.toString() : text;
  }
}
