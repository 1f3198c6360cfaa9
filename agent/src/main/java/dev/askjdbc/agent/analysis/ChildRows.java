package dev.askjdbc.agent.analysis;

import dev.askjdbc.agent.database.joins.Join;
import dev.askjdbc.agent.database.joins.JoinGraph;
import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Source;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A sum moved down to the rows of a child table, such as an order's total to its lines, so that it
 * can be broken down by product. That is done only if the data shows, for every parent row of the
 * periods, that the children's amounts add up to it exactly.
 *
 * @param timeline the figure as a sum over the children
 * @param attributes those of the children
 */
record ChildRows(Timeline timeline, List<Attribute> attributes) {
  private static final int MOST_CHILDREN = 3;
  private static final int MOST_COLUMNS = 5;

  /** Looks for the child table that splits a summed column. */
  record Search(Timeline timeline, Expr.ColumnRef summed, Attributes attributes, JoinGraph graph) {
    Optional<ChildRows> in(List<Period> periods) {
      Optional<Table> parent = summed.source().flatMap(Source::table);
      if (parent.isEmpty() || !(timeline.measure().formula() instanceof MeasureFormula.Sum sum)) {
        return Optional.empty();
      }
      TableName name = parent.get().name();
      return graph.at(name).stream()
          .filter(join -> join.to().equals(name) && !join.from().equals(name))
          .filter(join -> join.key().columns().size() == 1)
          .limit(MOST_CHILDREN)
          .flatMap(
              join -> exactAmount(join, periods).map(amount -> split(join, amount, sum)).stream())
          .findFirst();
    }

    /** The column, or product of two, whose sum over the children is the parent's column. */
    private Optional<String> exactAmount(Join join, List<Period> periods) {
      List<String> amounts = amounts(child(join));
      String own = attributes.of(summed).sql();
      List<String> sums = new ArrayList<>();
      List<String> misses = new ArrayList<>();
      for (int i = 0; i < amounts.size(); i++) {
        sums.add("SUM(%s) AS ask_sum_%d".formatted(amounts.get(i), i));
        misses.add(
            "SUM(CASE WHEN ABS(COALESCE(%1$s, 0) - COALESCE(ask_lines.ask_sum_%2$d, 0)) * 1000000.0 > ABS(COALESCE(%1$s, 0)) THEN 1 ELSE 0 END) AS misses_%2$d"
                .formatted(own, i));
      }
      if (amounts.isEmpty()) {
        return Optional.empty();
      }
      String sql =
          timeline
              .within(periods)
              .joining("\nLEFT" + derived(join, sums, " GROUP BY " + key(join)))
              .query(misses, "");
      try {
        List<@Nullable Object> row =
            timeline
                .reader()
                .read("Whether " + join.from().name() + " adds up to the figure", sql, 1)
                .get(0);
        return IntStream.range(0, amounts.size())
            .filter(i -> row.get(i) != null && AnalysisQueries.number(row.get(i)).signum() == 0)
            .mapToObj(amounts::get)
            .findFirst();
      } catch (AnalysisQueries.Failed e) {
        return Optional.empty();
      }
    }

    private ChildRows split(Join join, String amount, MeasureFormula.Sum sum) {
      List<String> columns =
          child(join).columns().stream()
              .filter(column -> !column.masked())
              .map(Column::name)
              .toList();
      List<String> outputs = new ArrayList<>(List.of(amount + " AS ask_amount"));
      columns.forEach(
          name -> outputs.add(dialect().quote(name) + " AS ask_column_" + columns.indexOf(name)));
      MeasureFormula.Total total =
          condition ->
              "COALESCE(SUM(%s), 0)"
                  .formatted(
                      condition.isEmpty()
                          ? "ask_lines.ask_amount"
                          : "CASE WHEN " + condition + " THEN ask_lines.ask_amount END");
      String text =
          total.where("")
              + (sum.scale().compareTo(BigDecimal.ONE) == 0
                  ? ""
                  : " * " + sum.scale().toPlainString());
      Measure lines =
          timeline
              .measure()
              .joining("\n" + derived(join, outputs, "").strip())
              .computing(new MeasureFormula.Sum(text, total, sum.scale(), List.of()));
      return new ChildRows(
          timeline.of(lines),
          attributes.of(child(join), name -> "ask_lines.ask_column_" + columns.indexOf(name)));
    }

    private List<String> amounts(Table child) {
      List<String> numbers =
          child.columns().stream()
              .filter(column -> column.kind().isNumber() && !column.masked())
              .filter(
                  column ->
                      !child.primaryKey().contains(column.name())
                          && graph.from(child, column).isEmpty())
              .limit(MOST_COLUMNS)
              .map(column -> dialect().quote(column.name()))
              .toList();
      List<String> amounts = new ArrayList<>(numbers);
      for (int i = 0; i < numbers.size(); i++) {
        for (String other : numbers.subList(i + 1, numbers.size())) {
          // A product of two whole columns could overflow their type.
          amounts.add(dialect().sql().fractionalOne() + " * " + numbers.get(i) + " * " + other);
        }
      }
      return amounts;
    }

    private String derived(Join join, List<String> outputs, String grouping) {
      return " JOIN (SELECT %s AS ask_key, %s FROM %s%s) ask_lines ON ask_lines.ask_key = %s"
          .formatted(
              key(join),
              String.join(", ", outputs),
              dialect().name(join.from(), timeline.reader().schema()),
              grouping,
              attributes.qualifier(summed.source().orElseThrow())
                  + dialect().quote(join.key().targetColumns().get(0)));
    }

    private String key(Join join) {
      return dialect().quote(join.key().columns().get(0));
    }

    private Table child(Join join) {
      return timeline.reader().schema().table(join.from()).orElseThrow();
    }

    private Dialect dialect() {
      return timeline.reader().dialect();
    }
  }
}
