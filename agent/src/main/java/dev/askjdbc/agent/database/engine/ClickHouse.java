package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.database.rows.ColumnInfo;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** ClickHouse, which has no transactions. Each query carries its settings. */
final class ClickHouse extends DescribedEngine {
  /**
   * Without these an outer join fills in zeros, the earliest of no dates is in 1970, the month of a
   * day before 1970 is January 1970, and rows that were replaced are counted until they happen to
   * be merged.
   */
  private static final String USUAL_MEANING =
      "join_use_nulls = 1, aggregate_functions_null_for_empty = 1, final = 1,"
          + " enable_extended_results_for_datetime_functions = 1";

  ClickHouse() {
    super(Dialect.CLICKHOUSE);
  }

  @Override
  public void enter(ReadOnlyScope scope) {}

  @Override
  public Rows fetch(ReadOnlyScope scope, RowRequest request) throws SQLException {
    return super.fetch(scope, request.withSql(withSettings(scope, request.sql())));
  }

  @Override
  public List<ColumnInfo> describe(ReadOnlyScope scope, String sql, List<Parameter> values)
      throws SQLException {
    return scope.query(
        withSettings(scope, noRowsOf(sql)),
        values,
        results -> ColumnInfo.of(results.getMetaData()));
  }

  /**
   * An account whose readonly is 1 may change no setting, and one whose readonly is 2 any other.
   */
  private static String withSettings(ReadOnlyScope scope, String sql) throws SQLException {
    TextRow account =
        scope.rows("SELECT getSetting('readonly'), getSetting('join_use_nulls')").get(0);
    if (account.flag(1)) {
      if (!account.flag(2) && hasOuterJoin(sql)) {
        throw Failure.BAD_INPUT.because(
            "An outer join would give zeros in place of NULL, and this account may not change that. Set readonly = 2 in its profile, or set "
                + USUAL_MEANING
                + " there.");
      }
      return sql;
    }
    return "%s\nSETTINGS %s%s"
        .formatted(
            StatementText.withoutTerminator(sql, Dialect.CLICKHOUSE),
            USUAL_MEANING,
            account.text(1).equals("0") ? ", readonly = 1" : "");
  }

  private static boolean hasOuterJoin(String sql) {
    List<Token> tokens = Lexer.tokens(sql, Dialect.CLICKHOUSE);
    return IntStream.range(1, tokens.size())
        .anyMatch(
            i ->
                tokens.get(i).is("join")
                    && Stream.of("left", "right", "full", "outer").anyMatch(tokens.get(i - 1)::is));
  }

  private static String noRowsOf(String sql) {
    return "SELECT * FROM ("
        + StatementText.withoutTerminator(sql, Dialect.CLICKHOUSE)
        + "\n) LIMIT 0";
  }
}
