package dev.askjdbc.agent.analysis;

import static java.util.Comparator.comparingLong;

import dev.askjdbc.agent.language.Words;
import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Node;
import dev.askjdbc.guard.shape.Query;
import dev.askjdbc.guard.shape.Shape;
import dev.askjdbc.guard.shape.Span;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes apart the ordinary query that defines a figure. Its filter by period shows which column
 * dates the rows, and is then left out. A query that would mean something else without it is
 * refused.
 */
final class MeasureReader {
  static final Pattern YEAR = Pattern.compile("(?s)(?:19|20)\\d\\d(?:\\D.*|\\d{2,4})?");
  private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d.*|now");
  private static final Pattern CLOCK =
      Pattern.compile("current_date|current_timestamp|localtimestamp|now|curdate|today");
  private static final Pattern PART_OF_YEAR = Pattern.compile("(?i)\\b(?:month|quarter)\\b|'%m'");

  private final Shape shape;
  private final Query.Block block;
  private final Expr output;
  private final String name;

  /** Reads a query that gives the figure called {@code subject}. */
  MeasureReader(Shape shape, String subject) {
    this.shape = shape;
    if (!(shape.query() instanceof Query.Block only) || only.clause(Query.Clause.FROM).isEmpty()) {
      throw unfit("is not one SELECT from tables");
    }
    this.block = only;
    boolean chooses =
        block.having().isPresent()
            || block.qualify().isPresent()
            || block.clause(Query.Clause.SAMPLE).isPresent()
            || (block.limit().isPresent() && !block.groupKeys().isEmpty());
    if (chooses) {
      throw unfit(
          "keeps only some of its groups or rows, which would differ from period to period");
    }
    Query.Output figure = figure(subject);
    this.output = figure.expr();
    this.name =
        figure
            .alias()
            .map(alias -> String.join(" ", Words.split(alias.text())))
            .filter(words -> words.length() > 2)
            .orElse(Intent.UNNAMED);
  }

  Query.Block block() {
    return block;
  }

  /** What the query calls its figure. */
  String name() {
    return name;
  }

  /** The column of which the figure is the plain sum, if it is one. */
  Optional<Expr.ColumnRef> summedColumn() {
    List<Expr.Call> folds = output.own(Expr.Call.class).stream().filter(Expr.Call::folds).toList();
    return folds.size() == 1
            && folds.get(0).name().equals("sum")
            && folds.get(0).filter().isEmpty()
            && folds.get(0).arguments().get(0) instanceof Expr.ColumnRef column
        ? Optional.of(column)
        : Optional.empty();
  }

  /** The periods that the query is limited to; empty unless each is a first and a last day. */
  List<Period> periods() {
    return DateBounds.of(dateFilters());
  }

  boolean filtersByDate() {
    return !dateFilters().isEmpty();
  }

  /** The days that the query names in its figure or its tables, where they cannot be moved. */
  List<LocalDate> daysOutsideWhere() {
    return Stream.of(block.ctes(), block.sources(), block.joins(), List.of(output))
        .flatMap(List::stream)
        .flatMap(node -> node.all(Expr.Literal.class).stream())
        .flatMap(literal -> DateBounds.day(literal).stream())
        .toList();
  }

  private List<Expr> dateFilters() {
    return block.conjuncts().stream().filter(term -> datedBy(term).isPresent()).toList();
  }

  /** The measure as the query has it, with its own filters by date. */
  Measure whole() {
    return measure(block.conjuncts());
  }

  /**
   * The measure without its period.
   *
   * @param time the column that the query filters by period, if there is one
   * @param asked the periods that the query was written for
   */
  Measure timeless(Optional<Expr.ColumnRef> time, List<Period> asked) {
    List<Expr> periodic =
        block.conjuncts().stream()
            .filter(
                term ->
                    time.isPresent()
                        && datedBy(term).filter(column -> same(column, time.get())).isPresent())
            .toList();
    if (periodic.stream().anyMatch(term -> !term.all(Expr.Marker.class).isEmpty())) {
      throw NoFigureException.because("its periods must be named in words, not bound as values");
    }
    List<Expr> kept = block.conjuncts().stream().filter(term -> !periodic.contains(term)).toList();
    boolean literal = periodic.stream().anyMatch(term -> mentions(term, asked));
    boolean tied =
        Stream.of(block.ctes(), block.sources(), block.joins(), kept, List.of(output))
            .flatMap(List::stream)
            .anyMatch(node -> mentions(node, asked) || (!literal && readsClock(node)));
    if (tied) {
      throw unfit("fixes its period in a way that cannot be moved");
    }
    return measure(kept);
  }

  /** The column that the query filters by period, or else groups by date. */
  Optional<Expr.ColumnRef> time(List<Period> asked) {
    List<Expr> dated = dateFilters();
    return Stream.concat(dated.stream().filter(term -> mentions(term, asked)), dated.stream())
        .flatMap(term -> datedBy(term).stream())
        .findFirst()
        .or(
            () ->
                block.groupKeys().stream()
                    .flatMap(key -> onlyColumn(key).stream())
                    .filter(MeasureReader::isTemporal)
                    .findFirst());
  }

  /** What the query groups by. Failing that, a column for which it lists several values. */
  List<Expr> groups() {
    if (!block.groupKeys().isEmpty()) {
      return block.groupKeys();
    }
    return block.conjuncts().stream()
        .filter(
            term ->
                term instanceof Expr.Or
                    || (term instanceof Expr.In in && !in.negated() && in.values().size() > 1))
        .<Expr>flatMap(term -> onlyColumn(term).stream())
        .toList();
  }

  /** Of several figures: the one whose name is nearest the subject, then the most derived. */
  private Query.Output figure(String subject) {
    List<String> terms = Words.terms(subject);
    return block.outputs().stream()
        .filter(candidate -> isFigure(candidate.expr()))
        .max(
            comparingLong(
                    (Query.Output candidate) ->
                        Words.terms(shape.text(candidate)).stream()
                            .distinct()
                            .filter(terms::contains)
                            .count())
                .thenComparing(
                    candidate ->
                        FormulaReader.read(candidate.expr(), shape)
                            instanceof MeasureFormula.Ratio))
        .orElseThrow(() -> unfit("computes no total, count or average"));
  }

  private static boolean isFigure(Expr expr) {
    List<Expr.Call> calls = expr.own(Expr.Call.class);
    List<Span> folds = calls.stream().filter(Expr.Call::folds).map(Expr::span).toList();
    return !folds.isEmpty()
        && calls.stream().noneMatch(Expr.Call::windowed)
        && Stream.concat(expr.columns().stream(), expr.own(Expr.Subquery.class).stream())
            .allMatch(part -> folds.stream().anyMatch(fold -> fold.contains(part.span())));
  }

  private Measure measure(List<Expr> filters) {
    return new Measure(
        block.clause(Query.Clause.WITH).map(shape::text).orElse(""),
        from(),
        filters.stream()
            .map(term -> term instanceof Expr.Or ? "(" + shape.text(term) + ")" : shape.text(term))
            .toList(),
        FormulaReader.read(output, shape));
  }

  /** A join added after a comma could not see the tables before it. */
  private String from() {
    Span clause = block.clause(Query.Clause.FROM).orElseThrow();
    StringBuilder text = new StringBuilder(shape.text(clause));
    for (int i = block.joins().size() - 1; i >= 0; i--) {
      int at = block.joins().get(i).span().start() - clause.start();
      if (text.charAt(at) == ',') {
        text.replace(at, at + 1, " CROSS JOIN ");
      }
    }
    return text.toString();
  }

  /**
   * The column that a condition ties to the calendar. A test for weekends is no such tie, and
   * neither is one that leaves days out: it holds in every period.
   */
  private Optional<Expr.ColumnRef> datedBy(Expr term) {
    if (excludes(term)) {
      return Optional.empty();
    }
    List<String> literals = term.all(Expr.Literal.class).stream().map(Expr.Literal::value).toList();
    boolean dated = readsClock(term) || literals.stream().anyMatch(ISO_DATE.asMatchPredicate());
    boolean calendar =
        literals.stream().anyMatch(YEAR.asMatchPredicate())
            || PART_OF_YEAR.matcher(shape.text(term)).find()
            || !term.all(Expr.Marker.class).isEmpty()
            || !term.all(Expr.Subquery.class).isEmpty();
    return onlyColumn(term).filter(column -> dated || (calendar && isTemporal(column)));
  }

  private static boolean excludes(Expr term) {
    return (term instanceof Expr.In in && in.negated())
        || (term instanceof Expr.Between between && between.negated())
        || (term instanceof Expr.Binary test && test.operator().equals("<>"));
  }

  private static boolean mentions(Node node, List<Period> periods) {
    return node.all(Expr.Literal.class).stream()
        .map(Expr.Literal::value)
        .anyMatch(value -> periods.stream().anyMatch(period -> spells(value, period)));
  }

  private static boolean spells(String literal, Period period) {
    return Stream.of(period.start(), period.end(), period.end().minusDays(1))
        .map(day -> YearMonth.from(day).toString())
        .anyMatch(
            month ->
                literal.startsWith(month)
                    || literal.startsWith(month.replace("-", ""))
                    || literal.equals(month.substring(0, 4)));
  }

  static boolean readsClock(Node node) {
    return node.all(Expr.Call.class).stream()
            .map(Expr.Call::name)
            .anyMatch(CLOCK.asMatchPredicate())
        || node.all(Expr.Literal.class).stream().anyMatch(literal -> literal.value().equals("now"));
  }

  private static Optional<Expr.ColumnRef> onlyColumn(Expr expr) {
    List<Expr.ColumnRef> columns = expr.columns();
    return columns.stream()
        .findFirst()
        .filter(first -> columns.stream().allMatch(other -> same(first, other)));
  }

  private static boolean same(Expr.ColumnRef one, Expr.ColumnRef other) {
    return one.source().equals(other.source()) && one.field().equals(other.field());
  }

  private static boolean isTemporal(Expr.ColumnRef column) {
    return column
        .origin()
        .map(origin -> origin.column().kind())
        .filter(Column.Kind::isTemporal)
        .isPresent();
  }

  RuntimeException unfit(String fault) {
    return NoFigureException.because(
        "the query for its figure, `%s`, %s".formatted(shape.sql().replaceAll("\\s+", " "), fault));
  }
}
