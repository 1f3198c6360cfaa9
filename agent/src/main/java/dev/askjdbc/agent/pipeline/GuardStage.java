package dev.askjdbc.agent.pipeline;

import static java.util.stream.Collectors.joining;

import dev.askjdbc.agent.analysis.AnalysisRequest;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.AnalysisSettings;
import dev.askjdbc.agent.call.settings.ContextSettings;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.meaning.knowledge.Knowledge;
import dev.askjdbc.agent.meaning.views.AskSchema;
import dev.askjdbc.agent.plan.ApprovedPlan;
import dev.askjdbc.agent.plan.Objection;
import dev.askjdbc.agent.plan.Plan;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.feedback.AnsweredQuestion;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.Refused;
import dev.askjdbc.guard.Rule;
import dev.askjdbc.guard.Verdict;
import java.sql.SQLException;
import java.util.stream.IntStream;

/** The first wall: a plan goes on only if the guard proves that its query is one pure read. */
public record GuardStage(Database database, Call call) {
  /** Throws an {@link Objection} if the guard refuses, or the query does not fit the question. */
  public ApprovedPlan approve(Question question, Plan plan) throws SQLException {
    AskSchema schema = new AskSchema(database, call);
    Verdict verdict = schema.check(plan.sql());
    if (plan.standing() == Plan.Standing.CALLERS
        && verdict instanceof Refused refused
        && (refused.rule().isAboutNames() || refused.rule() == Rule.METRICS)) {
      // A name may be unknown only because the catalog is a moment old.
      database.schemaMayHaveChanged();
      verdict = schema.check(plan.sql());
    }
    if (verdict instanceof Refused refused) {
      call.step(Step.Kind.GUARD, "Refused. " + refused.message(), plan.sql());
      throw Objection.of(refused);
    }
    Approved query = (Approved) verdict;
    if (plan.standing().isDraft()
        && ContextSettings.seesOnlyMetrics(call.settings())
        && !Knowledge.of(database.catalog(call)).metrics().isAllOf(query)) {
      throw Objection.of(
          Failure.UNANSWERABLE,
          "scope",
          "Only the governed metrics may be used here, through ask.metrics. ASK.METRICS lists them.");
    }
    if (plan.standing().isNew()) {
      call.step(Step.Kind.GUARD, "One read-only query of visible tables.", query.sql());
      requireFit(query, plan, question.values().size());
    }
    if (plan.standing().isDraft()) {
      AnalysisRequest.wantedByModel(question, plan, call.get(AnalysisSettings.MODE))
          .ifPresent(analysis -> analysis.requireClearPeriods(query.shape()));
    }
    return new ApprovedPlan(question, plan, query);
  }

  private static void requireFit(Approved query, Plan plan, int values) {
    if (!plan.standing().isDraft()) {
      if (query.markers().stream().anyMatch(number -> number > values)) {
        throw Objection.of(
            Failure.BAD_INPUT, "syntax", "The query has a marker, but no value is bound to it.");
      }
    } else if (query.shape().tables().isEmpty()) {
      throw Failure.UNANSWERABLE.because(
          "The model's answer reads no table, so it does not come from your data. Ask about what ASK.TABLES lists.");
    } else if (!AnsweredQuestion.usesValues(query, values)) {
      String markers =
          IntStream.rangeClosed(1, values).mapToObj(i -> ":p" + i).collect(joining(", "));
      throw Objection.of(
          Failure.NO_WORKING_SQL,
          "markers",
          values == 0
              ? "The query has a marker that has no value. Write the value itself."
              : "The query must use exactly these markers: " + markers + ".");
    }
  }
}
