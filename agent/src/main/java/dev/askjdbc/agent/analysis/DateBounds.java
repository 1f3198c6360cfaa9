package dev.askjdbc.agent.analysis;

import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.guard.shape.Expr;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads periods from the conditions of a query, for a question whose words code cannot read. */
final class DateBounds {
  private static final Pattern DAY = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)([ T]00:00(:00)?)?");

  private DateBounds() {}

  /** Empty unless the conditions are just one range, or some ranges that are joined by OR. */
  static List<Period> of(List<Expr> conditions) {
    if (conditions.size() == 1 && conditions.get(0) instanceof Expr.Or any) {
      List<Period> periods =
          any.terms().stream().flatMap(term -> range(term.conjuncts()).stream()).toList();
      return periods.size() == any.terms().size() ? periods : List.of();
    }
    return range(conditions).stream().toList();
  }

  /** Empty unless the conditions are just one lower and one upper bound. */
  private static Optional<Period> range(List<Expr> conditions) {
    List<Optional<LocalDate>> starts = new ArrayList<>();
    List<Optional<LocalDate>> ends = new ArrayList<>();
    for (Expr condition : conditions) {
      if (condition instanceof Expr.Between between && !between.negated()) {
        starts.add(day(between.low()));
        ends.add(day(between.high()).map(last -> last.plusDays(1)));
      } else if (condition instanceof Expr.Binary bound && bound.operator().matches("<|[<>]=")) {
        int past = bound.operator().equals("<=") ? 1 : 0;
        (bound.operator().equals(">=") ? starts : ends)
            .add(day(bound.right()).map(day -> day.plusDays(past)));
      } else {
        return Optional.empty();
      }
    }
    return starts.size() == 1 && ends.size() == 1
        ? starts
            .get(0)
            .flatMap(
                start ->
                    ends.get(0)
                        .filter(start::isBefore)
                        .map(end -> new Period("", start, end, false)))
        : Optional.empty();
  }

  /** The day that a literal names. */
  static Optional<LocalDate> day(Expr expr) {
    if (expr instanceof Expr.Cast cast) {
      return day(cast.operand());
    }
    Matcher day = DAY.matcher(expr instanceof Expr.Literal literal ? literal.value() : "");
    try {
      return day.matches() ? Optional.of(LocalDate.parse(day.group(1))) : Optional.empty();
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
