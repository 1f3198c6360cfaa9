package dev.askjdbc.agent.sources;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.meaning.Rejections;
import dev.askjdbc.agent.meaning.VerifiedQueries;
import dev.askjdbc.agent.plan.Finding;
import dev.askjdbc.agent.plan.Objection;
import dev.askjdbc.agent.plan.Plan;
import dev.askjdbc.agent.plan.PlanWording;
import dev.askjdbc.agent.plan.Question;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The query that the knowledge file or an approval gives for this very question. */
final class VerifiedPlans extends SinglePlanSource {
  private final VerifiedQueries verified;
  private final Database database;
  private final Call call;

  VerifiedPlans(Question question, VerifiedQueries verified, Database database, Call call) {
    super(question);
    this.verified = verified;
    this.database = database;
    this.call = call;
  }

  @Override
  Optional<Plan> plan() throws SQLException {
    VerifiedQueries.Match match = verified.find(question()).orElse(null);
    if (match == null) {
      return Optional.empty();
    }
    String credit = "Verified by " + match.source() + ".";
    call.step(Step.Kind.PLAN, credit, match.sql());
    // A correction in a conversation withdraws no approval, but the asker is reminded of it.
    List<Finding> corrections =
        Rejections.of(question(), database.catalog(call), call)
            .against(match.sql(), match.approvedAt().orElse(Instant.MIN));
    return Optional.of(
        Plan.of(match.sql(), Plan.Standing.VERIFIED, new PlanWording("", "", "", match.analysis()))
            .draftedAs(match.drafted())
            .noting(List.of(credit))
            .found(corrections));
  }

  /** No model stands in for a verified query that fails: its answer would mean something else. */
  @Override
  void objected(Objection objection) throws SQLException {
    String source = verified.find(question()).orElseThrow().source();
    throw objection
        .failure()
        .because("The query verified by %s failed: %s".formatted(source, objection.getMessage()));
  }
}
