package dev.askjdbc.agent.database.engine;

import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Node;
import dev.askjdbc.guard.shape.Query;
import dev.askjdbc.guard.shape.Shape;
import dev.askjdbc.guard.shape.Source;
import dev.askjdbc.guard.shape.Span;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * A second opinion on a high estimate. A planner takes a table with no statistics for thousands of
 * rows and multiplies that at each join, so here small tables are counted instead.
 */
final class SmallJoins {
  static final int MOST_ROWS = 1000;

  private final Function<Table, OptionalLong> count;
  private final ToDoubleFunction<Table> estimate;
  private final Map<Table, OptionalLong> counts = new HashMap<>();
  private final Map<Span, Double> joined = new HashMap<>();

  /**
   * Takes two ways to size a table.
   *
   * @param count gives nothing if there are more than {@link #MOST_ROWS}
   * @param estimate the planner's figure, for such a large table
   */
  SmallJoins(Function<Table, OptionalLong> count, ToDoubleFunction<Table> estimate) {
    this.count = count;
    this.estimate = estimate;
  }

  /** Whether the query reads at most one large table, and no part of it exceeds the ceiling. */
  boolean stayWithin(long ceiling, Shape shape) {
    long large =
        shape.all(Source.class).stream()
            .flatMap(source -> source.table().stream())
            .filter(table -> counts.computeIfAbsent(table, count).isEmpty())
            .limit(2)
            .count();
    return large < 2 && work(shape.query()) <= ceiling;
  }

  /** A subquery in an expression may run once for each row of the block around it. */
  private double work(Node node) {
    double own = node instanceof Query.Block block ? joined(block) : 1;
    double most = own;
    for (Node part : node.children()) {
      boolean once = part instanceof Source || part instanceof Query.Cte;
      most = Math.max(most, work(part) * (once ? 1 : own));
    }
    return most;
  }

  /** Only a source that no equality ties to another multiplies the rows. */
  private double joined(Query.Block block) {
    Double known = joined.get(block.span());
    if (known != null) {
      return known;
    }
    double largestTied = 1;
    double untied = 1;
    for (Source source : block.sources()) {
      double rows = Math.max(1, rows(source));
      if (isTied(source, block)) {
        largestTied = Math.max(largestTied, rows);
      } else {
        untied *= rows;
      }
    }
    joined.put(block.span(), largestTied * untied);
    return largestTied * untied;
  }

  /** What a function or a recursion makes is unknown. */
  private double rows(Source source) {
    return source
        .table()
        .map(
            table ->
                counts.computeIfAbsent(table, count).stream()
                    .asDoubleStream()
                    .findAny()
                    .orElseGet(() -> estimate.applyAsDouble(table)))
        .or(() -> source.query().map(this::rows))
        .orElse(Double.POSITIVE_INFINITY);
  }

  private double rows(Query query) {
    if (query instanceof Query.Block block) {
      return block.isGrouped() && block.groupKeys().isEmpty() ? 1 : joined(block);
    }
    return query instanceof Query.SetOperation combined
        ? combined.branches().stream().mapToDouble(this::rows).sum()
        : query.all(Source.class).isEmpty() ? query.children().size() : Double.POSITIVE_INFINITY;
  }

  private static boolean isTied(Source source, Query.Block block) {
    Stream<Expr> joining =
        block.joins().stream()
            .flatMap(
                join ->
                    Stream.concat(
                        join.using().stream(),
                        join.on().stream().flatMap(on -> on.conjuncts().stream())));
    return Stream.concat(joining, block.conjuncts().stream())
        .filter(term -> term instanceof Expr.Binary binary && binary.operator().equals("="))
        .map(
            term ->
                term.own(Expr.ColumnRef.class).stream()
                    .flatMap(column -> column.source().stream())
                    .distinct()
                    .toList())
        .anyMatch(sources -> sources.size() > 1 && sources.contains(source));
  }
}
