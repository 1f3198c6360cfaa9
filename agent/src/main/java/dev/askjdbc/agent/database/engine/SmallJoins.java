package dev.askjdbc.agent.database.engine;

import dev.askjdbc.guard.dialect.Vocabulary;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Node;
import dev.askjdbc.guard.shape.Query;
import dev.askjdbc.guard.shape.Shape;
import dev.askjdbc.guard.shape.Source;
import dev.askjdbc.guard.shape.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A second opinion on a high estimate. A planner takes a table with no statistics for thousands of
 * rows and multiplies that at each join, so here small tables are counted instead.
 */
final class SmallJoins {
  static final int MOST_ROWS = 1000;

  private final Vocabulary vocabulary;
  private final Function<Table, OptionalLong> count;
  private final ToDoubleFunction<Table> estimate;
  private final Map<Table, Double> sizes = new HashMap<>();
  private final Map<Span, Double> joined = new HashMap<>();

  /**
   * Takes two ways to size a table.
   *
   * @param count gives nothing if there are more than {@link #MOST_ROWS}
   * @param estimate the planner's figure, for such a large table
   */
  SmallJoins(
      Vocabulary vocabulary,
      Function<Table, OptionalLong> count,
      ToDoubleFunction<Table> estimate) {
    this.vocabulary = vocabulary;
    this.count = count;
    this.estimate = estimate;
  }

  /** Whether no part of the query exceeds the ceiling. */
  boolean stayWithin(long ceiling, Shape shape) {
    return work(shape.query()) <= ceiling;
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

  /** How many rows a function makes is unknown. */
  private double joined(Query.Block block) {
    Double known = joined.get(block.span());
    if (known != null) {
      return known;
    }
    double rows =
        block.own(Expr.Call.class).stream().anyMatch(call -> vocabulary.makesRows(call.name()))
            ? Double.POSITIVE_INFINITY
            : tiedGroups(block).stream().mapToDouble(this::tied).reduce(1, (a, b) -> a * b);
    joined.put(block.span(), rows);
    return rows;
  }

  /** A small source that an equality ties to another is taken not to multiply the rows. */
  private double tied(Set<Source> group) {
    return group.stream()
        .mapToDouble(this::rows)
        .reduce(1, (a, b) -> Math.min(a, b) > MOST_ROWS ? a * b : Math.max(a, b));
  }

  /** What a function or a recursion makes is unknown. */
  private double rows(Source source) {
    return source
        .table()
        .map(table -> sizes.computeIfAbsent(table, this::size))
        .or(() -> source.query().map(this::rows))
        .orElse(Double.POSITIVE_INFINITY);
  }

  private double size(Table table) {
    OptionalLong counted = count.apply(table);
    return counted.isPresent()
        ? (double) counted.getAsLong()
        : Math.max(MOST_ROWS + 1, estimate.applyAsDouble(table));
  }

  private double rows(Query query) {
    if (query instanceof Query.Block block) {
      return block.isGrouped() && block.groupKeys().isEmpty() ? 1 : joined(block);
    }
    return query instanceof Query.SetOperation combined
        ? combined.branches().stream().mapToDouble(this::rows).sum()
        : query.all(Source.class).isEmpty() ? query.children().size() : Double.POSITIVE_INFINITY;
  }

  /** A block's sources, with those together that its equalities connect. */
  private static List<Set<Source>> tiedGroups(Query.Block block) {
    List<Set<Source>> groups = new ArrayList<>();
    block.sources().forEach(source -> groups.add(Set.of(source)));
    for (Set<Source> tie : ties(block)) {
      Set<Source> merged = new HashSet<>();
      groups.removeIf(group -> !Collections.disjoint(group, tie) && merged.addAll(group));
      groups.add(merged);
    }
    return groups;
  }

  private static List<Set<Source>> ties(Query.Block block) {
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
                    .collect(Collectors.toSet()))
        .toList();
  }
}
