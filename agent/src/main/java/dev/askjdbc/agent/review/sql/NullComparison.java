package dev.askjdbc.agent.review.sql;

import dev.askjdbc.agent.plan.Finding;
import dev.askjdbc.agent.review.support.Check;
import dev.askjdbc.agent.review.support.Comparison;
import dev.askjdbc.agent.review.support.Review;
import dev.askjdbc.agent.review.support.Rewrite;
import dev.askjdbc.guard.dialect.Feature;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Expr.Binary;
import dev.askjdbc.guard.shape.Expr.Literal;
import java.util.stream.Stream;

/** {@code = NULL}, {@code <> NULL} or {@code NOT IN (NULL)}, which is never true. */
public final class NullComparison implements Check, Rewrite {
  @Override
  public String rule() {
    return "null-comparison";
  }

  @Override
  public Stream<Finding> findings(Review review) {
    Stream<Finding> lists =
        withNull(review)
            .filter(test -> test.is("<>") && test.predicate() instanceof Expr.In)
            .map(
                test ->
                    proof(
                        reason(review, test),
                        "Take " + review.text(test.value()) + " out of the list."));
    return Stream.concat(
        faults(review)
            .map(test -> proof(reason(review, test), "Write " + meant(review, test) + ".")),
        lists);
  }

  @Override
  public Stream<Edit> edits(Review review) {
    return faults(review)
        .map(
            test ->
                new Edit(
                    reason(review, test), review.replacing(test.predicate(), meant(review, test))));
  }

  private static Stream<Comparison> faults(Review review) {
    return withNull(review)
        .filter(test -> test.is("=", "<>") && test.predicate() instanceof Binary);
  }

  private static Stream<Comparison> withNull(Review review) {
    return Comparison.within(review.shape().query())
        .filter(test -> test.value() instanceof Literal it && isNull(review, it));
  }

  private static boolean isNull(Review review, Literal literal) {
    return literal.kind() == Literal.Kind.NULL
        || (literal.value().isEmpty() && review.dialect().has(Feature.EMPTY_STRING_IS_NULL));
  }

  private static String reason(Review review, Comparison test) {
    return review.text(test.predicate()) + " is never true.";
  }

  private static String meant(Review review, Comparison test) {
    return review.text(test.operand()) + (test.is("=") ? " IS NULL" : " IS NOT NULL");
  }
}
