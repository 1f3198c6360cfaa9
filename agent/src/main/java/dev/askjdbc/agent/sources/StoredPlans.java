package dev.askjdbc.agent.sources;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.database.rows.ColumnInfo;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.agent.meaning.views.AskSchema;
import dev.askjdbc.agent.plan.ApprovedPlan;
import dev.askjdbc.agent.plan.Finding;
import dev.askjdbc.agent.plan.Objection;
import dev.askjdbc.agent.plan.Plan;
import dev.askjdbc.agent.plan.PlanStore;
import dev.askjdbc.agent.plan.PlanningLocks;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.RealClock;
import dev.askjdbc.agent.plan.Result;
import dev.askjdbc.agent.plan.StoredPlan;
import dev.askjdbc.agent.review.ReviewStage;
import dev.askjdbc.guard.Approved;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The plan that the model wrote for this question before, while nothing that it rests on changed.
 */
final class StoredPlans extends SinglePlanSource {
  private final Database database;
  private final Call call;
  private final PlanStore plans;
  private String key = "";
  private Optional<StoredPlan> stored = Optional.empty();
  private boolean outOfDate;
  private Runnable unlock = () -> {};

  StoredPlans(Question question, Database database, Call call) {
    super(question);
    this.database = database;
    this.call = call;
    this.plans = new PlanStore(call);
  }

  /** If there is no plan, this waits for anybody who is drafting one, or holds them off. */
  @Override
  Optional<Plan> plan() throws SQLException {
    key = PlanKeys.of(question(), database.catalog(call), call);
    stored = plans.get(key);
    Optional<Plan> plan = replay();
    JobPlans.check(plan.isPresent(), call);
    if (plan.isPresent()) {
      return plan;
    }
    unlock = PlanningLocks.acquire(key, call);
    Optional<StoredPlan> theirs = plans.get(key);
    if (theirs.equals(stored)) {
      return Optional.empty();
    }
    close();
    stored = theirs;
    return replay();
  }

  /**
   * A suspect plan is reviewed after it has run, so that its probes can travel with its query. So
   * is a sound one that answers nothing: the data may be why.
   */
  @Override
  public void ran(Result ran) throws SQLException {
    Plan plan = ran.plan();
    try {
      if (stored.orElseThrow().suspect() || !question().values().isEmpty() || isBlank(ran.rows())) {
        Plan suspect = plan.standing(Plan.Standing.SUSPECT);
        plan =
            new ReviewStage(database, call)
                .review(new ApprovedPlan(question(), suspect, ran.query()))
                .plan();
      }
    } catch (SQLException | RuntimeException e) {
      ran.rows().close();
      throw e;
    }
    StoredPlan before = stored.orElseThrow();
    if (!rules(plan.flags()).equals(rules(before.faults()))) {
      plans.put(key, before.withFaults(PlanPrivacy.faults(ran.with(plan))));
    }
    super.ran(ran.with(plan));
  }

  /** A slow day or one bad bound value is no reason to change what a dashboard means. */
  @Override
  void objected(Objection objection) throws SQLException {
    database.schemaMayHaveChanged();
    if (standingSql(stored.orElseThrow()).isPresent()) {
      throw objection
          .failure()
          .because(
              "The stored plan failed: %s Run ASK.REFRESH to have it written anew."
                  .formatted(objection.getMessage()));
    }
  }

  /** The plan that a new draft takes the place of. */
  Optional<StoredPlan> replaced() {
    return stored;
  }

  /** Stores a new plan, and returns its result with a note if it differs from the one before. */
  Result save(Result result) throws SQLException {
    String sqlWithMarkers = result.sqlWithMarkers(database.dialect());
    Catalog catalog = database.catalog(call);
    Question question = result.follows() ? question() : question().alone();
    Plan plan = result.plan();
    List<String> columns = result.rows().columns().stream().map(ColumnInfo::label).toList();
    if (PlanPrivacy.mayBeShared(result)) {
      plans.put(
          result.follows() || !question().hasHistory() ? key : PlanKeys.of(question, catalog, call),
          new StoredPlan(
              StoredPlan.VERSION,
              question.text(),
              PlanPrivacy.wording(result),
              sqlWithMarkers,
              question.dates(),
              columns,
              plan.notes(),
              !plan.findings().isEmpty(),
              PlanPrivacy.faults(result),
              plan.kept(),
              PlanBasis.of(result.query(), question, catalog)));
    }
    List<String> notes = new ArrayList<>();
    stored
        .filter(
            old ->
                !old.columns().equals(columns) || !(outOfDate || old.sql().equals(sqlWithMarkers)))
        .ifPresent(
            old ->
                notes.add(
                    "The plan was replaced and its query has changed, so this answer may differ from earlier ones."
                        + (old.columns().equals(columns)
                            ? ""
                            : " Its columns were " + String.join(", ", old.columns()) + ".")));
    return result.with(plan.noting(notes));
  }

  @Override
  public void close() {
    unlock.run();
  }

  private Optional<Plan> replay() throws SQLException {
    StoredPlan plan = stored.orElse(null);
    if (plan == null) {
      return Optional.empty();
    }
    Optional<String> sql = standingSql(plan);
    if (sql.isEmpty()) {
      String why =
          plan.basis().isEmpty()
              ? "a new one was requested."
              : outOfDate ? "its dates were for another day." : "schema or knowledge changed.";
      call.step(Step.Kind.PLAN, "The stored plan no longer stands: " + why, plan.sql());
      return Optional.empty();
    }
    call.step(Step.Kind.PLAN, "Stored on " + plan.dates().day() + ".", sql.get());

    return Optional.of(
        new Plan(
            sql.get(),
            plan.sql(),
            Plan.Standing.REVIEWED,
            plan.wording(),
            plan.notes(),
            plan.faults(),
            plan.kept()));
  }

  /** The plan's query as it reads today; empty if the plan no longer stands. */
  private Optional<String> standingSql(StoredPlan plan) throws SQLException {
    Catalog catalog = database.catalog(call);
    Optional<String> today = plan.sqlOn(question().dates(), database.dialect());
    outOfDate = today.isEmpty() && !plan.basis().isEmpty();
    if (today.isEmpty()
        || !(new AskSchema(database, call).check(today.get()) instanceof Approved query)
        || !PlanBasis.of(query, question(), catalog).equals(plan.basis())) {
      return Optional.empty();
    }
    // A plan that reads the clock goes back to the model, unless it has been there already.
    outOfDate =
        RealClock.in(query, call).filter(it -> !it.instruction().isEmpty()).isPresent()
            && !rules(plan.faults()).contains(RealClock.RULE);
    return outOfDate ? Optional.empty() : today;
  }

  private static Set<String> rules(List<Finding> findings) {
    return findings.stream().map(Finding::rule).collect(Collectors.toSet());
  }

  /** No rows, or the zeros and NULLs that aggregates make of no rows. */
  private static boolean isBlank(Rows rows) {
    return rows.size() <= 1
        && rows.head(1).stream()
            .flatMap(List::stream)
            .allMatch(cell -> cell == null || (cell instanceof Number n && n.doubleValue() == 0));
  }
}
