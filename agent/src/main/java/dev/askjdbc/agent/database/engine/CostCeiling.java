package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.settings.DatabaseSettings;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.schema.Schema;
import dev.askjdbc.guard.schema.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * Holds a query to {@code ask.maxCost}, by the engine's estimate of the rows that it will handle.
 */
record CostCeiling(Database database, Estimator engine, Call call) {
  /** Asks the engine for an estimate, inside the read-only scope; empty if it gives none. */
  interface Estimator {
    OptionalDouble rows(String sql, List<Parameter> inOrder) throws SQLException;
  }

  /** What to tell the model if the query is too costly. */
  Optional<String> objection(Approved query, List<Parameter> values) {
    long ceiling = call.get(DatabaseSettings.MAX_COST);
    try {
      double rows =
          ceiling == 0
              ? 0
              : engine.rows(query.jdbcSql(), RowRequest.inOrder(query, values)).orElse(0);
      return rows <= ceiling || joinsSmallTables(query, ceiling)
          ? Optional.empty()
          : Optional.of(
              String.format(
                  Locale.ROOT,
                  "The database expects this query to handle about %,.0f rows, and ask.maxCost allows %,d. Look for a missing join condition, or filter and aggregate before joining.",
                  rows,
                  ceiling));
    } catch (SQLException e) {
      // EXPLAIN can need rights that the query does not, and running it will show any real error.
      return Optional.empty();
    }
  }

  private boolean joinsSmallTables(Approved query, long ceiling) throws SQLException {
    Schema schema = database.catalog(call).schema();
    Function<Table, String> scan =
        table -> "SELECT 1 FROM " + database.dialect().name(table.name(), schema);
    return new SmallJoins(
            database.dialect().vocabulary(),
            table -> smallCount(scan.apply(table)),
            table -> scanEstimate(scan.apply(table)))
        .stayWithin(ceiling, query.shape());
  }

  private OptionalLong smallCount(String scan) {
    try (Rows rows = database.probe(scan, List.of(), SmallJoins.MOST_ROWS, call).orElse(null)) {
      return rows == null || rows.truncated() ? OptionalLong.empty() : OptionalLong.of(rows.size());
    }
  }

  private double scanEstimate(String scan) {
    try {
      return engine.rows(scan, List.of()).orElse(Double.POSITIVE_INFINITY);
    } catch (SQLException e) {
      return Double.POSITIVE_INFINITY;
    }
  }
}
