package dev.askjdbc.agent.review.data;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.settings.PlanSettings;
import dev.askjdbc.agent.call.settings.Technique;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.database.joins.JoinGraph;
import dev.askjdbc.agent.database.profile.Profiles;
import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.agent.plan.Finding;
import dev.askjdbc.agent.plan.Plan;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.Result;
import dev.askjdbc.agent.review.support.Check;
import dev.askjdbc.agent.review.support.QueryUnderReview;
import dev.askjdbc.agent.review.support.Review;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The checks that rest on profiles, and when each is run. */
public final class DataChecks {
  /** All that a check of a later run consults, but for the catalog and its probes. */
  private record Replay(
      String sql, List<Period> periods, LocalDate today, ZoneId zone, JoinGraph joins) {}

  private DataChecks() {}

  /** Those for the review of a plan. */
  public static List<Check> ofPlan(Database database, Call call) throws SQLException {
    TableFacts facts = new TableFacts(Profiles.of(database, call), true);
    return Stream.concat(
            ofGrowingData(facts).stream(),
            Stream.of(
                new MisreadTime(facts),
                new AbsentJsonKey(facts),
                new TotalAmongDetails(facts),
                new NotANumber(facts),
                new OverlappingTables(),
                new WrongDateColumn(),
                new MinorUnits(),
                new PartialKeyJoin(facts),
                new WrongScale(facts),
                new PlaceholderValues(facts),
                new SpellingVariants(facts),
                new DuplicateRows(facts),
                new UnsummableFigures(),
                new MergingUnion()))
        .toList();
  }

  /** Those that mostly give notes, and so come last in a review's budget of probes. */
  public static List<Check> ofDetails(Database database, Call call) throws SQLException {
    TableFacts facts = new TableFacts(Profiles.of(database, call), true);
    return List.of(
        new MissingValues(),
        new OrphanRows(),
        new LeftOutValues(facts),
        new FilterBeforeWindow(),
        new PresentForPast(facts),
        new IgnoredQuantity(),
        new ShallowHierarchy(facts),
        new MissingPeriods(facts),
        new UnusedColumn());
  }

  /** What is true of the rows that any query reads, for one that is not run as it stands. */
  public static List<Finding> ofRowsRead(QueryUnderReview subject, Database database, Call call)
      throws SQLException {
    return new CountedRows(new TableFacts(Profiles.of(database, call), false))
        .findings(Review.of(subject, database, call))
        .toList();
  }

  /**
   * A result with what is true of today's data. None of this is stored with the plan. A sound plan
   * is not reviewed again, so it is looked at here for the faults that new rows can bring, such as
   * a second currency. No sample is read, and only a trap in a table's names or keys costs a probe.
   */
  public static Result ofRun(Result result, Database database, Call call) throws SQLException {
    if (!Technique.CHECKS.isOn(call.settings())) {
      return result;
    }
    Plan plan = result.plan();
    TableFacts facts = new TableFacts(Profiles.of(database, call), false);
    List<Check> checks = new ArrayList<>();
    if (plan.standing() == Plan.Standing.REVIEWED) {
      checks.addAll(ofGrowingData(facts));
    }
    checks.add(new UnfinishedPeriod(facts.profiles()));
    if (plan.standing() != Plan.Standing.VERIFIED) {
      checks.add(new CountedRows(facts));
    }
    Review review = Review.of(subject(result), database, call);
    if (plan.standing() == Plan.Standing.REVIEWED && result.question().values().isEmpty()) {
      Replay replay =
          new Replay(
              result.query().sql(),
              review.subject().periods(),
              review.today(),
              call.get(PlanSettings.ZONE),
              review.joins());
      Set<String> idle = database.catalog(call).remembered(replay, () -> idleRules(facts, review));
      checks.removeIf(check -> idle.contains(check.rule()));
    }
    return adding(result, checks.stream().flatMap(check -> check.findings(review)));
  }

  /** The figure of an analysis with the notes on its rows. An analysis tests its periods itself. */
  public static Result ofFigure(Result figure, Database database, Call call) throws SQLException {
    if (!Technique.CHECKS.isOn(call.settings())
        || figure.plan().standing() == Plan.Standing.VERIFIED) {
      return figure;
    }
    return adding(figure, ofRowsRead(subject(figure), database, call).stream());
  }

  /** The rules that ask no probe of a query and find nothing in it, as no new row can change. */
  private static Set<String> idleRules(TableFacts facts, Review review) {
    return Stream.concat(ofGrowingData(facts).stream(), Stream.of(new CountedRows(facts)))
        .filter(
            check -> {
              List<Finding> found = new ArrayList<>();
              return review
                      .probes()
                      .askedBy(() -> check.findings(review).forEach(found::add))
                      .isEmpty()
                  && found.isEmpty();
            })
        .map(Check::rule)
        .collect(Collectors.toSet());
  }

  private static QueryUnderReview subject(Result result) {
    Question question = result.question();
    return new QueryUnderReview(
        result.query(), question.values(), "", question.periods(), List.of());
  }

  private static Result adding(Result result, Stream<Finding> found) {
    Plan plan = result.plan();
    return result.with(
        plan.found(Stream.concat(plan.findings().stream(), found).distinct().toList()));
  }

  private static List<Check> ofGrowingData(TableFacts facts) {
    return List.of(new MixedUnits(facts), new SummedSnapshot(facts), new SeveralVersions(facts));
  }
}
