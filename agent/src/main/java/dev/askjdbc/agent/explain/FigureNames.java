package dev.askjdbc.agent.explain;

import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Origin;
import dev.askjdbc.guard.shape.Shape;
import dev.askjdbc.guard.shape.Source;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names a column in a sentence: {@code net_revenue} is "the net revenue". */
final class FigureNames {
  private static final Pattern SAYS_NOTHING =
      Pattern.compile(
          "\\w|cnt|num|count|total|sum|avg|average|min|max|value|result|answer|.*[(?].*");
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|_+");
  private static final Map<String, String> AGGREGATES =
      Map.of("sum", "total", "avg", "average", "min", "lowest", "max", "highest");

  private FigureNames() {}

  /** A label as words. */
  static String words(String label) {
    return WORD_BREAK.matcher(label).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
  }

  /** A subject and its verb. A label that says nothing gives way to what the query computes. */
  static String subject(String label, int column, OutputColumns outputs) {
    String words = words(label);
    Optional<Expr.Call> call = outputs.call(column).filter(Expr.Call::folds);
    if (words.isEmpty() || SAYS_NOTHING.matcher(words).matches()) {
      return "the %s is"
          .formatted(call.flatMap(it -> computed(it, outputs.shape())).orElse("result"));
    }
    if (words.matches("[^ ]*[^sui ]s")) {
      String function = call.map(Expr.Call::name).orElse("");
      return (function.equals("count") ? "the number of %s is" : "%s come to").formatted(words);
    }
    return "the %s is".formatted(words);
  }

  private static Optional<String> computed(Expr.Call call, Shape shape) {
    boolean filtered = shape.blocks().stream().anyMatch(block -> block.where().isPresent());
    String rows = filtered || call.filter().isPresent() ? "matching rows" : "rows";
    Optional<Origin> origin =
        call.arguments().size() == 1 && call.arguments().get(0) instanceof Expr.ColumnRef column
            ? column.origin()
            : Optional.empty();
    if (call.name().equals("count") && !call.distinct()) {
      boolean oneTable = shape.all(Source.class).size() == 1 && shape.tables().size() == 1;
      return Optional.of(
          "number of " + rows + (oneTable ? " in " + name(shape.tables().get(0)) : ""));
    }
    String aggregate =
        call.name().equals("count") ? "number of different values of" : AGGREGATES.get(call.name());
    return origin
        .filter(it -> aggregate != null)
        .map(
            it -> {
              String column = words(it.column().name());
              String figure = column.startsWith(aggregate) ? column : aggregate + " " + column;
              return figure
                  + (rows.equals("rows") ? " in " : " in the matching ")
                  + name(it.table());
            });
  }

  private static String name(Table table) {
    return words(table.name().name());
  }
}
