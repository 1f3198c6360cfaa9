package dev.askjdbc.agent.sources;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.draft.DraftRequest;
import dev.askjdbc.agent.draft.DraftSource;
import dev.askjdbc.agent.meaning.Guidance;
import dev.askjdbc.agent.plan.Plan;
import dev.askjdbc.agent.plan.PlanSource;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.Result;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The last resort: the model writes a plan, which is then stored. */
final class DraftedPlans implements PlanSource {
  private final Question question;
  private final StoredPlans stored;
  private final StandAlone standAlone;
  private final boolean showsPrompts;
  private final Database database;
  private final Call call;
  private @Nullable DraftSource drafts;
  private boolean yielded;

  DraftedPlans(
      Question question,
      StoredPlans stored,
      StandAlone standAlone,
      boolean showsPrompts,
      Database database,
      Call call) {
    this.question = question;
    this.stored = stored;
    this.standAlone = standAlone;
    this.showsPrompts = showsPrompts;
    this.database = database;
    this.call = call;
  }

  @Override
  public Question question() {
    return question;
  }

  @Override
  public Optional<Plan> next() throws SQLException {
    Optional<Plan> plan = drafts().next();
    yielded =
        plan.isPresent()
            && !plan.get().follows(question)
            && question.hasHistory()
            && standAlone.confirm(question);
    return yielded ? Optional.empty() : plan;
  }

  @Override
  public void ran(Result result) throws SQLException {
    drafts().ran(result);
  }

  @Override
  public void failed(AskException problem) throws SQLException {
    drafts().failed(problem);
  }

  @Override
  public Optional<Result> finish() throws SQLException {
    Optional<Result> result = yielded ? Optional.empty() : drafts().finish();
    if (result.isPresent()) {
      result = Optional.of(stored.save(result.get()));
    }
    stored.close();
    return result;
  }

  @Override
  public void close() {
    if (drafts != null) {
      drafts.close();
    }
  }

  private DraftSource drafts() throws SQLException {
    if (drafts == null) {
      JobPlans.check(false, call);
      // A catalog may be a moment old, and the question may be about the table just made.
      database.bringCatalogUpToDate(call);
      Guidance guidance = Guidance.on(question, database.catalog(call), call);
      drafts =
          DraftSource.of(
              new DraftRequest(question, guidance, stored.replaced(), showsPrompts),
              database,
              call);
    }
    return drafts;
  }
}
