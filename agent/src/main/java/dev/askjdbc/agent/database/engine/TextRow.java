package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import dev.askjdbc.guard.schema.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** One row of a query of our own about the database, as text. NULL is empty. */
record TextRow(List<String> cells) {
  /** Runs a query outside any scope. It must be one that neither waits nor fails. */
  static List<TextRow> all(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet results = statement.executeQuery()) {
      return all(results);
    }
  }

  /** The first of some rows, which are then closed. */
  static TextRow of(Rows rows) {
    try (rows) {
      return new TextRow(rows.row(0).stream().map(cell -> Objects.toString(cell, "")).toList());
    }
  }

  static List<String> firstColumn(Connection connection, String sql) throws SQLException {
    return all(connection, sql).stream().map(row -> row.text(1)).toList();
  }

  static TextRow first(Connection connection, String sql) throws SQLException {
    return all(connection, sql).get(0);
  }

  static List<TextRow> all(ResultSet results) throws SQLException {
    int width = results.getMetaData().getColumnCount();
    List<TextRow> rows = new ArrayList<>();
    while (results.next()) {
      List<String> cells = new ArrayList<>(width);
      for (int column = 1; column <= width; column++) {
        cells.add(Objects.toString(results.getString(column), ""));
      }
      rows.add(new TextRow(cells));
    }
    return rows;
  }

  /** The second cell of each row, by its first. */
  static Map<String, String> pairs(List<TextRow> rows) {
    return rows.stream().collect(Collectors.toMap(row -> row.text(1), row -> row.text(2)));
  }

  /** A cell, counting from 1 as JDBC does. */
  String text(int column) {
    return cells.get(column - 1);
  }

  boolean flag(int column) {
    return List.of("1", "t", "true", "on").contains(text(column).toLowerCase(Locale.ROOT));
  }

  /** The table whose schema is in this column and whose name is in the next. */
  TableName table(int column) {
    return new TableName(text(column), text(column + 1));
  }

  /** The string literals in a cell such as {@code ENUM('a', 'b')}. */
  List<String> literals(int column, Dialect dialect) {
    return Lexer.tokens(text(column), dialect).stream()
        .filter(Token::isString)
        .map(Token::value)
        .toList();
  }
}
