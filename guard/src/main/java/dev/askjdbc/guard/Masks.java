package dev.askjdbc.guard;

import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Expr.ColumnRef;
import dev.askjdbc.guard.shape.Field;
import dev.askjdbc.guard.shape.Query;
import dev.askjdbc.guard.shape.Shape;
import dev.askjdbc.guard.shape.Source;
import dev.askjdbc.guard.shape.Span;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Keeps masked columns out of a query altogether, since even a filter or an ordering gives values
 * away. It does not rely on having resolved each name as the engine will: any token that spells a
 * masked column, or the name of a table with one, is refused unless it is known to mean otherwise.
 */
final class Masks {
  private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}");
  private static final String ADVICE = "Name only columns that are not masked.";

  private final QueryContext reading;
  private final Tokens tokens;
  private final Shape shape;
  private final List<Source> guarded;
  private final Set<String> columns = new TreeSet<>(Comparator.comparing(Masks::plain));
  private final Set<String> rows = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final BitSet cleared;

  Masks(QueryContext reading, Shape shape) {
    this.reading = reading;
    this.tokens = reading.tokens;
    this.shape = shape;
    this.cleared = reading.harmless;
    this.guarded =
        shape.all(Source.class).stream().filter(source -> !masked(source).isEmpty()).toList();
    for (Source source : guarded) {
      columns.addAll(masked(source));
      source.qualifier().ifPresent(name -> rows.add(name.text()));
    }
  }

  /** Some collations read a name alike whatever its case, accents, width or trailing spaces. */
  private static String plain(String name) {
    String letters =
        ACCENTS.matcher(Normalizer.normalize(name, Normalizer.Form.NFKD)).replaceAll("");
    return letters.stripTrailing().toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  static boolean hides(Field field) {
    return field.origin().filter(origin -> origin.column().masked()).isPresent();
  }

  /** Notes a fault if the source, all of which is used, has a masked column. */
  static void refuseAny(QueryContext reading, Source source, String why) {
    if (!masked(source).isEmpty()) {
      reading.fault(
          Rule.MASKED,
          source.span(),
          why + " Masked: " + String.join(", ", masked(source)) + ". " + ADVICE);
    }
  }

  private static List<String> masked(Source source) {
    return source.table().stream()
        .flatMap(table -> table.columns().stream())
        .filter(Column::masked)
        .map(Column::name)
        .toList();
  }

  void check() {
    if (guarded.isEmpty()) {
      return;
    }
    for (ColumnRef column : shape.columns()) {
      if (column.field().filter(Masks::hides).isPresent()) {
        reading.fault(
            Rule.MASKED,
            column.span(),
            "This column is masked: it cannot be shown, filtered, joined or ordered by.");
      }
    }
    checkStars();
    shape.blocks().forEach(this::clearOwnColumns);
    for (int i = 0; i < tokens.size(); i++) {
      String name = tokens.get(i).value();
      boolean suspect = columns.contains(name) || (rows.contains(name) && !tokens.is(i + 1, "."));
      if (tokens.get(i).isName()
          && suspect
          && !cleared.get(i)
          && !reading.outline.headings.containsKey(i)) {
        reading.fault(
            Rule.MASKED,
            tokens.span(i, i),
            "This could mean a masked column, or a row with one. Qualify it, or choose another name.");
      }
    }
  }

  private void checkStars() {
    Set<Span> safe = new HashSet<>();
    Set<Span> onlyTested = new HashSet<>();
    for (Expr.Subquery subquery : shape.all(Expr.Subquery.class)) {
      if (subquery.kind() == Expr.Subquery.Kind.EXISTS
          && subquery.query() instanceof Query.Block block
          && isPlain(block)) {
        onlyTested.add(block.span());
      }
    }
    for (Query.Block block : shape.blocks()) {
      block.outputs().stream()
          .map(Query.Output::expr)
          .filter(Expr.Star.class::isInstance)
          .forEach(star -> safe.add(star.span()));
      if (!onlyTested.contains(block.span()) && block.fields().stream().anyMatch(Masks::hides)) {
        refuseAll(block.clause(Query.Clause.SELECT).orElse(block.span()));
      }
    }
    for (Expr.Call call : shape.all(Expr.Call.class)) {
      if (call.name().equals("columns")) {
        refuseAll(call.span());
      } else if (Set.of("count", "count_big").contains(call.name())
          && !call.distinct()
          && call.arguments().size() == 1
          && shape.text(call.arguments().get(0)).equals("*")) {
        safe.add(call.arguments().get(0).span());
      }
    }
    for (Expr.Star star : shape.all(Expr.Star.class)) {
      boolean coversMask =
          star.qualifier().isEmpty()
              || star.qualifier().stream().anyMatch(name -> rows.contains(name.text()));
      if (coversMask && !safe.contains(star.span())) {
        refuseAll(star.span());
      }
    }
  }

  private static boolean isPlain(Query.Block block) {
    return !block.distinct()
        && Set.of(Query.Clause.SELECT, Query.Clause.FROM, Query.Clause.WHERE)
            .containsAll(block.clauses().keySet());
  }

  private void refuseAll(Span span) {
    reading.fault(
        Rule.MASKED,
        span,
        "This covers masked columns (" + String.join(", ", columns) + "). " + ADVICE);
  }

  /** Clears the references that every engine resolves within their own block. */
  private void clearOwnColumns(Query.Block block) {
    Span from = block.clause(Query.Clause.FROM).orElse(block.span());
    for (ColumnRef column : block.own(ColumnRef.class)) {
      boolean own =
          column
              .source()
              .filter(
                  source ->
                      block.sources().contains(source)
                          && column.field().filter(source.fields()::contains).isPresent())
              .isPresent();
      boolean unshadowed =
          !column.qualifier().isEmpty()
              && column.qualifier().stream().noneMatch(name -> rows.contains(name.text()));
      boolean alone =
          block.sources().stream()
              .flatMap(source -> masked(source).stream())
              .noneMatch(column.name().text()::equalsIgnoreCase);
      boolean sortsOutput =
          column.isResolved()
              && column.source().isEmpty()
              && block.orderBy().stream().anyMatch(key -> key.expr().span().equals(column.span()));
      if (unshadowed || sortsOutput || (own && alone && !from.contains(column.span()))) {
        cleared.set(tokens.last(column.span()));
      }
    }
  }
}
