package dev.askjdbc.agent.pipeline;

import dev.askjdbc.agent.analysis.Analysis;
import dev.askjdbc.agent.analysis.AnalysisRequest;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.settings.AnalysisSettings;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.explain.Explainer;
import dev.askjdbc.agent.explain.Explanation;
import dev.askjdbc.agent.explain.MethodText;
import dev.askjdbc.agent.explain.Narrator;
import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.agent.meaning.knowledge.Knowledge;
import dev.askjdbc.agent.plan.Finding;
import dev.askjdbc.agent.plan.Plan;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.RealClock;
import dev.askjdbc.agent.plan.Result;
import dev.askjdbc.agent.plan.store.Store;
import dev.askjdbc.agent.review.data.DataChecks;
import dev.askjdbc.guard.Approved;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes the explanation of a result, or first carries out the analysis of which it is the figure.
 *
 * @param asked the question as the user put it
 * @param caveats what to say if no verified query gave the answer
 */
public record ExplainStage(
    Question asked,
    Optional<AnalysisRequest> analysis,
    Supplier<List<Finding>> caveats,
    RunStage.Wanted wanted,
    long limit,
    Database database,
    Call call) {

  /** A query and the words that go with it, which are all that its {@link Description} rests on. */
  private record Subject(String written, String sql, String question, String how) {}

  /**
   * What can be said of a query without its rows. It is remembered, because a profile of a repeated
   * question shows no hot spot: its time goes with the amount of code that it touches.
   *
   * @param labels the metrics and terms that it uses
   * @param credit the verified query that it is, with other values
   * @param governed whether it is just the metric that was asked for
   */
  private record Description(
      String method, List<String> labels, Optional<String> credit, boolean governed) {}

  Explained explain(Result ran) throws SQLException {
    try {
      Description description = describe(ran);
      Result result = clocked(labelled(ran, description));
      Optional<AnalysisRequest> request =
          analysis.or(
              () ->
                  AnalysisRequest.wantedByModel(
                      result.question(), result.plan(), call.get(AnalysisSettings.MODE)));
      if (request.isPresent()) {
        ran.rows().close();
        return analyse(
            request.get(),
            wanted == RunStage.Wanted.COLUMNS
                ? result
                : DataChecks.ofFigure(result, database, call));
      }
      Result noted =
          wanted == RunStage.Wanted.COLUMNS ? result : DataChecks.ofRun(result, database, call);
      Explanation explanation =
          Explainer.explain(
              noted,
              description.method(),
              wanted == RunStage.Wanted.ROWS,
              context(result.follows(), periodsUsedBy(result)),
              call);
      return new Explained(
          noted,
          result.rows(),
          explanation,
          Optional.empty(),
          result.query().written(),
          result.follows(),
          new Narrator(call));
    } catch (SQLException | RuntimeException e) {
      ran.rows().close();
      throw e;
    }
  }

  private Explained analyse(AnalysisRequest request, Result figure) throws SQLException {
    Analysis computed =
        new Analysis(request, figure, wanted != RunStage.Wanted.COLUMNS, database, call);
    if (wanted == RunStage.Wanted.COLUMNS) {
      computed.outline();
    } else {
      computed.run();
    }
    boolean follows = figure.follows() || request.follows();
    return new Explained(
        figure,
        computed.rows(limit),
        computed.explain(asked.text(), context(follows, asked.periods())),
        Optional.of(computed.trail()),
        computed.figureSql(),
        follows,
        computed.narrator());
  }

  private Description describe(Result result) throws SQLException {
    Catalog catalog = database.catalog(call);
    Knowledge knowledge = Knowledge.of(catalog);
    Approved query = result.query();
    String question = asked.text().isEmpty() ? "" : result.question().text();
    String how = result.plan().wording().how();
    return catalog.remembered(
        new Subject(query.written(), query.sql(), question, how),
        () ->
            new Description(
                MethodText.of(how, knowledge.metrics().described(query)),
                knowledge.labels(query, question),
                question.isEmpty() ? Optional.empty() : knowledge.credit(query),
                question.isEmpty()
                    ? knowledge.metrics().isAllOf(query)
                    : knowledge.governs(query, question)));
  }

  /** A query that reads the clock on another day is flagged, whoever has vouched for it. */
  private Result clocked(Result result) {
    Plan plan = result.plan();
    Stream<Finding> clock =
        RealClock.in(result.query(), call).stream()
            .map(it -> asked.text().isEmpty() ? Finding.note(it.rule(), it.message()) : it)
            .filter(it -> plan.findings().stream().map(Finding::rule).noneMatch(it.rule()::equals));
    return result.with(plan.found(Stream.concat(plan.findings().stream(), clock).toList()));
  }

  /** Names the metrics and terms that a query uses. One that is just a metric is verified. */
  private Result labelled(Result result, Description description) {
    Plan plan = result.plan().noting(description.labels());
    if (plan.standing() == Plan.Standing.VERIFIED) {
      return result.with(plan);
    }
    plan = plan.noting(description.credit().stream().toList());
    plan = plan.found(Stream.concat(plan.findings().stream(), caveats.get().stream()).toList());
    return result.with(description.governed() ? plan.standing(Plan.Standing.VERIFIED) : plan);
  }

  private List<Period> periodsUsedBy(Result result) {
    return asked.dates().usedBy(result.query().sql(), database.dialect()).stream()
        .sorted()
        .map(asked.periods()::get)
        .toList();
  }

  /** Notes on what the question was taken to mean, and on where it ran. */
  private List<String> context(boolean follows, List<Period> periods) throws SQLException {
    List<String> notes = new ArrayList<>();
    asked
        .earlier()
        .parent()
        .filter(parent -> follows)
        .ifPresent(parent -> notes.add("Follows \"" + parent + "\"."));
    for (Period period : periods) {
      if (period.relative()) {
        notes.add("\"%s\" is %s.".formatted(period.phrase(), period.description()));
      }
    }
    notes.addAll(database.notes(call));
    Knowledge.of(database.catalog(call)).metrics().warning().ifPresent(notes::add);
    if (!asked.text().isEmpty()) {
      Store.of(call).warning().ifPresent(notes::add);
    }
    return notes;
  }
}
