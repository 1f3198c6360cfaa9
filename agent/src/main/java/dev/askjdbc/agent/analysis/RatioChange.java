package dev.askjdbc.agent.analysis;

import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.agent.language.periods.UserCalendar;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Query;
import dev.askjdbc.guard.shape.Shape;
import dev.askjdbc.guard.shape.Span;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The change of a ratio whose two sides have rows or periods of their own, as retention and
 * conversion do. Its query cannot be taken apart, so it is run for each period with its dates
 * moved. So is that of a governed metric that is computed in steps, which need not be a ratio.
 */
final class RatioChange implements Study {
  private static final Pattern DATE_ARITHMETIC =
      Pattern.compile("(?i)interval|date_?(add|sub|diff)|trunc|add_months|' *[-+] *\\d|'[-+]\\d");

  private final Intent intent;
  private final Shape shape;
  private final Query.Output output;
  private final Optional<FormulaReader.Quotient> ratio;
  private final Period written;
  private final PeriodChoice.Pair pair;
  private final LocalDate today;
  private final AnalysisQueries reader;

  private RatioChange(
      Intent intent,
      Shape shape,
      Query.Output output,
      Period written,
      UserCalendar calendar,
      AnalysisQueries reader) {
    this.intent = intent;
    this.shape = shape;
    this.output = output;
    this.ratio = FormulaReader.quotient(output.expr(), shape);
    this.written = written;
    this.pair = PeriodChoice.pair(intent, calendar);
    this.today = calendar.today();
    this.reader = reader;
  }

  /** Empty unless the query gives one ratio, for one period, whose every date can be moved. */
  static Optional<Study> of(
      AnalysisRequest request,
      Shape shape,
      boolean governed,
      UserCalendar calendar,
      AnalysisQueries reader) {
    Intent intent = request.intent();
    List<Period> asked = calendar.periodsIn(request.figureQuestion());
    if (intent.kind() != AnalysisKind.WHY
        || asked.size() != 1
        || !(shape.query() instanceof Query.Block block)
        || !block.groupKeys().isEmpty()) {
      return Optional.empty();
    }
    List<Query.Output> ratios =
        block.outputs().stream()
            .filter(it -> governed || FormulaReader.quotient(it.expr(), shape).isPresent())
            .toList();
    return ratios.size() == 1
        ? Optional.of(new RatioChange(intent, shape, ratios.get(0), asked.get(0), calendar, reader))
            .filter(RatioChange::canMove)
            .map(Study.class::cast)
        : Optional.empty();
  }

  @Override
  public String definition() {
    return shape.text(output.expr()).replaceAll("\\s+", " ");
  }

  @Override
  public String figureSql() {
    return moved(new Span(0, shape.sql().length()), pair.after());
  }

  @Override
  public String method() {
    return "runs its query for "
        + label()
        + (ratio.isPresent() ? ", and splits the change between numerator and denominator" : "");
  }

  @Override
  public List<String> queries() {
    return List.of(query(pair.before()), query(pair.after()));
  }

  @Override
  public void run(AnalysisReport report) throws AnalysisQueries.Failed {
    String sql = String.join(";\n", queries());
    List<BigDecimal> from = sides(pair.before());
    List<BigDecimal> to = sides(pair.after());
    boolean unfinished = pair.after().end().isAfter(today);
    if (unfinished || from.get(1).signum() == 0 || to.get(1).signum() == 0) {
      String reason =
          unfinished ? pair.after().description() + " is unfinished" : "a denominator is zero";
      report
          .add(AnalysisReport.Part.COMPARABILITY, AnalysisVerdict.NOT_COMPARABLE, reason, sql)
          .of(label());
      report.say("%s is not comparable for %s: %s".formatted(intent.subject(), label(), reason));
      return;
    }
    String caution = "whether both periods are fully loaded was not checked";
    AnalysisReport.Line line =
        report
            .add(
                AnalysisReport.Part.COMPARABILITY,
                AnalysisVerdict.CONDITIONALLY_COMPARABLE,
                caution,
                sql)
            .of(label())
            .moving(value(from), value(to));
    Change.headline(intent, line, pair, report);
    ratio.ifPresent(it -> Factors.ofRatio(from, to, it.scale(), sql, report));
    report.say(caution);
    report.add(
        AnalysisReport.Part.SCOPE,
        AnalysisVerdict.NOT_TRIED,
        ratio.isPresent()
            ? "a baseline and segments, since the two sides count different rows. Ask about each side"
            : "a baseline and segments, since the metric is computed in several steps. Ask about its parts",
        sql);
  }

  private boolean canMove() {
    List<Expr.Literal> literals = shape.all(Expr.Literal.class);
    List<Expr.Literal> dates =
        literals.stream().filter(it -> MeasureReader.YEAR.matcher(it.value()).matches()).toList();
    // "A month before the start" is the period before only if each period is a month too.
    boolean sameUnit =
        Stream.of(written, pair.before(), pair.after())
            .allMatch(it -> written.grain().add(it.start(), 1).equals(it.end()));
    return !dates.isEmpty()
        && dates.stream()
            .allMatch(it -> DateBounds.day(it).filter(bounds(written)::contains).isPresent())
        && !MeasureReader.readsClock(shape.query())
        && (sameUnit || !DATE_ARITHMETIC.matcher(shape.sql()).find());
  }

  private List<BigDecimal> sides(Period period) throws AnalysisQueries.Failed {
    List<List<@Nullable Object>> rows =
        reader.read("The ratio in " + period.description(), query(period), 1);
    if (rows.size() != 1) {
      throw NoFigureException.because("the query for its figure does not give one row");
    }
    int at = ((Query.Block) shape.query()).outputs().indexOf(output);
    if (ratio.isEmpty() && rows.get(0).get(at) == null) {
      throw NoFigureException.because("its metric has no value in " + period.description());
    }
    return rows.get(0).subList(at, at + 2).stream().map(AnalysisQueries::number).toList();
  }

  private Optional<BigDecimal> value(List<BigDecimal> sides) {
    return Optional.of(
        Decimals.divide(
            sides.get(0).multiply(ratio.map(FormulaReader.Quotient::scale).orElse(BigDecimal.ONE)),
            sides.get(1)));
  }

  private String query(Period period) {
    return "%s%s AS ask_numerator, %s AS ask_denominator%s"
        .formatted(
            moved(new Span(0, output.span().start()), period),
            moved(
                ratio.map(FormulaReader.Quotient::numerator).orElse(output.expr()).span(), period),
            ratio.map(it -> moved(it.denominator().span(), period)).orElse("1"),
            moved(new Span(output.span().end(), shape.sql().length()), period));
  }

  /**
   * A stretch of the query, with each bound of its period replaced by the same bound of another.
   */
  private String moved(Span span, Period period) {
    StringBuilder text = new StringBuilder(shape.text(span));
    for (Expr.Literal literal : shape.all(Expr.Literal.class)) {
      Optional<LocalDate> day = DateBounds.day(literal);
      if (day.isPresent() && span.contains(literal.span())) {
        String other = bounds(period).get(bounds(written).indexOf(day.get())).toString();
        int at = text.indexOf(day.get().toString(), literal.span().start() - span.start());
        text.replace(at, at + other.length(), other);
      }
    }
    return text.toString();
  }

  /** The days that a query for a period may name: its own edges, and those of the one before. */
  static List<LocalDate> bounds(Period period) {
    return List.of(
        period.start(),
        period.end(),
        period.previous().start(),
        period.end().minusDays(1),
        period.start().minusDays(1));
  }

  private String label() {
    return pair.after().description() + " against " + pair.before().description();
  }
}
