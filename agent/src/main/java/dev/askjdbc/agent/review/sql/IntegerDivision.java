package dev.askjdbc.agent.review.sql;

import dev.askjdbc.agent.plan.Finding;
import dev.askjdbc.agent.review.support.Check;
import dev.askjdbc.agent.review.support.Comparison;
import dev.askjdbc.agent.review.support.Exprs;
import dev.askjdbc.agent.review.support.Review;
import dev.askjdbc.guard.dialect.Feature;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Expr.Binary;
import dev.askjdbc.guard.shape.Expr.ColumnRef;
import dev.askjdbc.guard.shape.Expr.Literal;
import dev.askjdbc.guard.shape.Expr.Subquery;
import dev.askjdbc.guard.shape.Field;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A quotient of whole numbers, on an engine that drops the fraction. */
public final class IntegerDivision implements Check {
  /** Functions that always give a whole number. */
  private static final Set<String> COUNTING =
      Set.of(
          "count",
          "count_big",
          "length",
          "len",
          "datediff",
          "datediff_big",
          "date_diff",
          "datepart");

  /** Functions that give a whole number if all their arguments are whole. */
  private static final Set<String> TYPE_KEEPING =
      Set.of("sum", "min", "max", "abs", "coalesce", "nullif", "ifnull", "isnull", "nvl");

  @Override
  public String rule() {
    return "integer-division";
  }

  @Override
  public Stream<Finding> findings(Review review) {
    if (!review.dialect().has(Feature.INTEGER_DIVISION)) {
      return Stream.empty();
    }
    Stream<Finding> quotients =
        review
            .all(Binary.class)
            .filter(division -> division.operator().equals("/") && isWhole(division, 0))
            .filter(division -> !isMeant(review, division))
            .map(division -> describe(review, division, "divides"));
    Stream<Finding> averages =
        review
            .all(Expr.Call.class)
            .filter(
                call -> review.dialect().has(Feature.INTEGER_AVERAGE) && call.name().equals("avg"))
            .filter(call -> call.arguments().size() == 1 && isWhole(call.arguments().get(0), 0))
            .map(call -> describe(review, call, "averages"));
    return Stream.concat(quotients, averages);
  }

  private static Finding describe(Review review, Expr whole, String verb) {
    String message =
        "%s %s whole numbers, which drops the fraction.".formatted(review.text(whole), verb);
    String one = review.dialect().sql().fractionalOne();
    return Finding.doubt("integer-division", message, message + " Multiply by " + one + " first.");
  }

  /** Rounding down is the point of a band such as {@code age / 10 * 10}. */
  private static boolean isMeant(Review review, Binary division) {
    Stream<Expr> rounders = review.all(Expr.class).filter(expr -> rounds(review, expr, division));
    Stream<Expr> groups = review.blocks().flatMap(block -> block.groupKeys().stream());
    // (a + b - 1) / b is the usual way to round up.
    boolean roundsUp =
        division.left() instanceof Binary sum
            && Set.of("+", "-").contains(sum.operator())
            && sum.own(Expr.class).stream().anyMatch(term -> review.same(term, division.right()))
            && sum.own(Literal.class).stream().anyMatch(term -> term.value().equals("1"));
    // A key such as 20260131 is cut down to its month and then compared with a whole number.
    boolean cutsDigits =
        review.text(division.right()).matches("10+")
            && Comparison.within(review.shape().query())
                .anyMatch(
                    test ->
                        test.operand().span().equals(division.span())
                            && (test.is("=", "<>")
                                || review.text(test.value()).matches("(19|20)\\d\\d(\\d\\d)?")));
    boolean showsRemainder =
        review
            .all(Binary.class)
            .anyMatch(
                rest -> rest.operator().equals("%") && review.same(rest.left(), division.left()));
    return roundsUp
        || showsRemainder
        || cutsDigits
        || Stream.concat(rounders, groups)
            .flatMap(expr -> expr.own(Binary.class).stream())
            .anyMatch(inside -> review.same(inside, division));
  }

  private static boolean rounds(Review review, Expr expr, Binary division) {
    if (expr instanceof Binary binary) {
      boolean undone =
          binary.operator().equals("*")
              && review.same(binary.right(), division.right())
              && binary.left().span().contains(division.span());
      return undone
          || binary.operator().equals("||")
          || (binary.operator().equals("%") && binary.span().contains(division.span()));
    }
    return Exprs.isCallOf(expr, "floor", "trunc")
        || (expr instanceof Expr.Cast && isWhole(expr, 0));
  }

  private static boolean isWhole(Expr expr, int depth) {
    if (depth > 8) {
      return false;
    }
    Predicate<Expr> whole = part -> isWhole(part, depth + 1);
    if (expr instanceof Literal literal) {
      return literal.whole().isPresent() || literal.kind() == Literal.Kind.NULL;
    }
    if (expr instanceof ColumnRef column) {
      return column.origin().isPresent()
          ? Exprs.isColumnOf(Column.Kind.INTEGER, column)
          : column.field().flatMap(Field::definition).filter(whole).isPresent();
    }
    if (expr instanceof Binary binary) {
      return binary.isComparison()
          || (Set.of("+", "-", "*", "/").contains(binary.operator())
              && whole.test(binary.left())
              && whole.test(binary.right()));
    }
    if (expr instanceof Expr.Case choice) {
      return choice.results().stream().allMatch(whole)
          && choice.otherwise().stream().allMatch(whole);
    }
    if (expr instanceof Expr.Cast cast) {
      return cast.type().matches("(BIG|SMALL|TINY)?INT(EGER|\\d)?");
    }
    if (expr instanceof Subquery) {
      return Exprs.block(expr)
          .filter(block -> whole.test(block.outputs().get(0).expr()))
          .isPresent();
    }
    if (expr instanceof Expr.Call call) {
      return COUNTING.contains(call.name())
          || (TYPE_KEEPING.contains(call.name()) && call.arguments().stream().allMatch(whole))
          || (call.name().equals("iif") && call.arguments().stream().skip(1).allMatch(whole));
    }
    return false;
  }
}
