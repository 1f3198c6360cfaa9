package dev.askjdbc.agent.explain;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Name;
import dev.askjdbc.guard.shape.Node;
import dev.askjdbc.guard.shape.Origin;
import dev.askjdbc.guard.shape.Query;
import dev.askjdbc.guard.shape.Shape;
import dev.askjdbc.guard.shape.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says how a query computes its answer. It reads the SQL, so it cannot flatter it. */
public final class MethodText {
  private static final Map<String, String> VERBS =
      Map.of(
          "sum", "sums ",
          "avg", "averages ",
          "min", "takes the lowest ",
          "max", "takes the highest ",
          "count", "counts ");

  private final Shape shape;
  private final Map<TableName, Long> readings;

  private MethodText(Shape shape) {
    this.shape = shape;
    this.readings =
        shape.all(Source.class).stream()
            .flatMap(source -> source.table().stream())
            .collect(groupingBy(Table::name, counting()));
  }

  /** The model's account, if it gave one, and then what the query really does. */
  public static String of(String how, Shape shape) {
    return how.isEmpty()
        ? of(shape)
        : how + (how.matches(".*[.!。]") ? "" : ".") + " In the query: " + of(shape);
  }

  static String of(Shape shape) {
    MethodText method = new MethodText(shape);
    String steps =
        shape.query().ctes().stream()
            .map(cte -> "Step " + cte.name().text() + " " + method.describe(cte.query()) + ". ")
            .collect(joining());
    return steps + English.capitalised(method.describe(shape.query())) + ".";
  }

  private String describe(Query query) {
    List<String> parts = new ArrayList<>();
    if (query instanceof Query.Block block) {
      parts.add(outputs(block) + grouping(block));
      sources(block).ifPresent(parts::add);
      block.where().ifPresent(where -> parts.add("where " + text(where)));
      block.having().ifPresent(having -> parts.add("keeping groups where " + text(having)));
      block.qualify().ifPresent(qualify -> parts.add("keeping rows where " + text(qualify)));
      block.clause(Query.Clause.SAMPLE).ifPresent(sample -> parts.add(shape.text(sample)));
    } else if (query instanceof Query.SetOperation set) {
      List<String> branches = set.branches().stream().map(this::nested).toList();
      String operators = String.join(", ", set.operators().stream().distinct().toList());
      parts.add(
          operators.isEmpty()
              ? branches.get(0)
              : "combines by " + operators + " what " + English.list(branches));
    } else {
      parts.add("computes " + text(query));
    }
    if (!query.orderBy().isEmpty()) {
      parts.add(
          "sorted by "
              + query.orderBy().stream().map(key -> order(query, key)).collect(joining(", then ")));
    }
    query.limit().map(this::limit).ifPresent(parts::add);
    return String.join(", ", parts);
  }

  private String outputs(Query.Block block) {
    List<String> keys = block.groupKeys().stream().map(this::text).toList();
    List<String> listed = new ArrayList<>();
    List<String> computed = new ArrayList<>();
    for (Query.Output output : block.outputs()) {
      Expr expr = output.expr();
      if (expr.own(Expr.Call.class).stream().anyMatch(call -> call.folds() || isMeasure(call))) {
        computed.add(aggregate(expr));
      } else if (!keys.contains(text(expr))
          || (block.aggregates().isEmpty()
              && block.own(Expr.Call.class).stream().noneMatch(MethodText::isMeasure))) {
        listed.add(expr instanceof Expr.Star ? "every column" : text(expr));
      }
    }
    if (!listed.isEmpty() || computed.isEmpty()) {
      String what = English.list(listed.isEmpty() ? keys : listed);
      computed.add(0, (block.distinct() ? "lists distinct " : "lists ") + what);
    }
    return English.list(computed);
  }

  private static boolean isMeasure(Expr.Call call) {
    return call.name().equals("measure");
  }

  private String aggregate(Expr expr) {
    if (expr instanceof Expr.Call call
        && VERBS.containsKey(call.name())
        && call.arguments().size() == 1
        && call.filter().isEmpty()) {
      Expr argument = call.arguments().get(0);
      return VERBS.get(call.name())
          + (call.distinct() ? "distinct " : "")
          + (argument instanceof Expr.Star ? "rows" : text(argument));
    }
    return "computes " + text(expr);
  }

  private String grouping(Query.Block block) {
    List<String> keys = block.groupKeys().stream().map(this::text).toList();
    return keys.isEmpty() ? "" : " by " + English.list(keys);
  }

  private Optional<String> sources(Query.Block block) {
    return block.sources().stream()
        .findFirst()
        .map(
            first ->
                "from "
                    + source(first)
                    + block.joins().stream().map(this::join).collect(joining()));
  }

  private String join(Query.Join join) {
    String kind =
        switch (join.kind()) {
          case INNER, OTHER -> " joined to ";
          case LEFT -> " with any matching ";
          case RIGHT -> " matched to all of ";
          case FULL -> " fully joined to ";
          case CROSS -> " paired with ";
        };
    return kind + source(join.source()) + join.on().map(on -> " on " + text(on)).orElse("");
  }

  private String source(Source source) {
    return switch (source.kind()) {
      case SUBQUERY -> "a step that " + source.query().map(this::nested).orElseThrow();
      case CTE -> "step " + source.path().get(0).text();
      case TABLE -> source.path().stream().map(Name::text).collect(joining("."));
      default -> text(source);
    };
  }

  private String nested(Query query) {
    return "(" + describe(query) + ")";
  }

  private String order(Query query, Query.Order key) {
    boolean byPosition = key.expr() instanceof Expr.Literal;
    Expr expr =
        byPosition && query instanceof Query.Block block ? block.meaning(key.expr()) : key.expr();
    return text(expr) + (key.descending() ? " descending" : "");
  }

  private String limit(Query.Limit limit) {
    return limit.rows().isPresent() && limit.offset().isEmpty()
        ? "keeping the first " + limit.rows().getAsLong()
        : text(limit);
  }

  /** The node as written, but with real table names for aliases, unless a table is read twice. */
  private String text(Node node) {
    StringBuilder text = new StringBuilder();
    int copied = node.span().start();
    for (Expr.ColumnRef column : node.own(Expr.ColumnRef.class)) {
      Optional<Origin> origin =
          column.source().filter(this::isOnlyReading).flatMap(source -> column.origin());
      if (origin.isPresent() && column.span().start() >= copied) {
        text.append(shape.sql(), copied, column.span().start()).append(origin.get());
        copied = column.span().end();
      }
    }
    return text.append(shape.sql(), copied, node.span().end()).toString().replaceAll("\\s+", " ");
  }

  private boolean isOnlyReading(Source source) {
    return source.table().map(table -> readings.get(table.name())).orElse(0L) == 1;
  }
}
