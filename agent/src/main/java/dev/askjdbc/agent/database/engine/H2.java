package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.agent.database.engine.DatabaseError.Kind;
import dev.askjdbc.agent.database.engine.DatabaseSession.Storage;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import dev.askjdbc.guard.schema.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** H2: it has no read-only transaction, so rolling back is all. Its JDBC metadata is fast. */
final class H2 extends UnlistedEngine {
  private static final String SESSION =
      "SELECT database_path(), current_user, current_schema, current_path";

  private static final String TIME_ZONE =
      "SELECT setting_value FROM information_schema.settings WHERE setting_name = 'TIME ZONE'";

  private static final String TABLES =
      """
      SELECT table_schema, table_name, FALSE, remarks, '', storage_type NOT IN ('MEMORY', 'CACHED')
        FROM information_schema.tables WHERE table_type NOT IN ('VIEW', 'SYNONYM')
          AND upper(table_schema) NOT IN ('INFORMATION_SCHEMA', 'PG_CATALOG')
      UNION ALL SELECT table_schema, table_name, TRUE, remarks, view_definition, FALSE
        FROM information_schema.views WHERE status = 'VALID'
          AND upper(table_schema) NOT IN ('INFORMATION_SCHEMA', 'PG_CATALOG')""";

  /** JDBC's metadata leaves these out. */
  private static final String TEMPORARY_COLUMNS =
      """
      SELECT table_schema, table_name, column_name, data_type, is_nullable = 'YES', remarks, TRUE, ''
      FROM information_schema.columns WHERE (table_schema, table_name) IN (SELECT table_schema, table_name
        FROM information_schema.tables WHERE storage_type = 'LOCAL TEMPORARY') ORDER BY ordinal_position""";

  private static final String FUNCTIONS =
      "SELECT routine_name, '' FROM information_schema.routines";

  private static final String FORMULAS =
      """
      SELECT table_schema, table_name, column_name, concat_ws(' ', generation_expression, column_default, column_on_update)
      FROM information_schema.columns WHERE coalesce(generation_expression, column_default, column_on_update) IS NOT NULL""";

  /** Each variable's name, and the command that sets it. */
  private static final String VARIABLES =
      "SELECT substring(state_key, 2), state_command FROM information_schema.session_state WHERE state_key LIKE '@%'";

  @Override
  public DatabaseSession session(Connection caller) throws SQLException {
    TextRow row = TextRow.first(caller, SESSION);
    String address = DatabaseSession.address(caller).split(";", 2)[0];
    Storage memory = address.endsWith(":mem:") ? Storage.PRIVATE_MEMORY : Storage.NAMED_MEMORY;
    List<String> path = new ArrayList<>(List.of(row.text(3)));
    Lexer.tokens(row.text(4), Dialect.H2).stream()
        .filter(Token::isName)
        .forEach(schema -> path.add(schema.value()));
    return new DatabaseSession(
        address + " " + row.text(1),
        row.text(1).isEmpty() ? memory : Storage.LASTING,
        row.text(2),
        "",
        path.stream().distinct().toList(),
        row.text(3),
        TextRow.first(caller, TIME_ZONE).text(1));
  }

  @Override
  public DatabaseSession session(Connection caller, Set<String> variables) throws SQLException {
    return session(caller).with(TextRow.pairs(TextRow.all(caller, VARIABLES)), variables);
  }

  @Override
  public boolean isReplaceable(Connection caller) throws SQLException {
    return caller.getAutoCommit();
  }

  @Override
  public List<String> temporaryNames(Connection caller, DatabaseSession session)
      throws SQLException {
    return TextRow.firstColumn(
        caller,
        "SELECT table_name FROM information_schema.tables WHERE storage_type = 'LOCAL TEMPORARY'");
  }

  @Override
  public void adoptVariables(ReadOnlyScope scope, Map<String, String> variables)
      throws SQLException {
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      if (variable.getKey().matches("[a-z_]\\w*")) {
        String unset = "SET @" + variable.getKey() + " = NULL";
        scope.onClose(() -> scope.execute(unset));
        scope.execute(variable.getValue().isEmpty() ? unset : variable.getValue());
      }
    }
  }

  @Override
  public void useZone(ReadOnlyScope scope, ZoneId zone, String before) throws SQLException {
    scope.set("SET TIME ZONE ", Dialect.H2.literal(ZoneNames.of(zone)), Dialect.H2.literal(before));
  }

  @Override
  public void adopt(ReadOnlyScope scope, DatabaseSession caller) throws SQLException {
    List<String> path = caller.searchPath().stream().map(H2::quoted).toList();
    scope.execute("SET SCHEMA " + path.get(0));
    scope.execute("SET SCHEMA_SEARCH_PATH " + String.join(", ", path));
    scope.execute("SET TIME ZONE " + Dialect.H2.literal(caller.timeZone()));
  }

  @Override
  public String stamp(ReadOnlyScope scope) throws SQLException {
    return super.stamp(scope)
        + scope.digest(TABLES)
        + scope.digest(FUNCTIONS)
        + scope.digest(FORMULAS)
        + scope.digest("SELECT constraint_name FROM information_schema.table_constraints")
        + scope.digest("SELECT * FROM information_schema.table_privileges")
        + scope.digest("SELECT * FROM information_schema.rights");
  }

  /** H2 lists every table to every user, and rights nest, so each table is simply tried. */
  @Override
  public Listing list(ReadOnlyScope scope) throws SQLException {
    Listing listing = super.list(scope);
    CatalogQueries.addColumns(listing, scope.rows(TEMPORARY_COLUMNS), Dialect.H2);
    CatalogQueries.addFunctions(listing, scope.rows(FUNCTIONS));
    scope.rows(FORMULAS).forEach(row -> listing.formula(row.table(1), row.text(3), row.text(4)));
    for (boolean views : List.of(false, true)) {
      for (TableName table : listing.names(views)) {
        String name = quoted(table.schema()) + "." + quoted(table.name());
        if (!tried(() -> scope.rows("SELECT 1 FROM " + name + " WHERE FALSE"))) {
          listing.deny(table);
        }
      }
    }
    scope.deadline().check();
    return listing;
  }

  /** One mode reads {@code [x]} as a name, which a bracket inside a string would end. */
  @Override
  public boolean dependsOnMode(String sql) {
    if (!sql.contains("[")) {
      return false;
    }
    boolean inBrackets = false;
    for (Token token : Lexer.tokens(sql, Dialect.H2)) {
      inBrackets = token.is("[") || (inBrackets && !token.is("]"));
      if (inBrackets && token.text().contains("]")) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Kind kind(SQLException error) {
    return switch (error.getErrorCode()) {
      case 90079 -> Kind.UNKNOWN_NAME;
      case 90022, 7001 -> Kind.UNKNOWN_FUNCTION;
      case 90059, 42121 -> Kind.AMBIGUOUS;
      case 90016, 90054, 90068 -> Kind.GROUPING;
      case 90008, 90015, 90110 -> Kind.TYPE;
      case 90096, 90040 -> Kind.PERMISSION;
      case 90097 -> Kind.WRITE;
      case 90007, 90067, 90098, 90121 -> Kind.CONNECTION;
      default -> super.kind(error);
    };
  }

  @Override
  public String walls() {
    return "a rollback only, since H2 has no read-only transaction: use a SELECT-only account";
  }

  @Override
  void addTables(ReadOnlyScope scope, Listing listing) throws SQLException {
    CatalogQueries.addTables(listing, scope.rows(TABLES));
  }

  /** Always quoted, because how H2 folds a bare name is a setting. */
  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
