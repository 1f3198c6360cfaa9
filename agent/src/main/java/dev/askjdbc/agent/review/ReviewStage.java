package dev.askjdbc.agent.review;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.call.settings.Technique;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.meaning.Guidance;
import dev.askjdbc.agent.meaning.Rejections;
import dev.askjdbc.agent.meaning.knowledge.Example;
import dev.askjdbc.agent.meaning.knowledge.Knowledge;
import dev.askjdbc.agent.plan.ApprovedPlan;
import dev.askjdbc.agent.plan.Finding;
import dev.askjdbc.agent.plan.Plan;
import dev.askjdbc.agent.plan.PlanWording;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.RealClock;
import dev.askjdbc.agent.plan.conversation.Turn;
import dev.askjdbc.agent.review.data.DataChecks;
import dev.askjdbc.agent.review.support.QueryUnderReview;
import dev.askjdbc.guard.Approved;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Looks for the faults in a plan that raise no error. The rules are listed in {@link Checks}. */
public record ReviewStage(Database database, Call call) {
  /** The plan with its findings. A draft is first given the few {@link Rewrites} that are safe. */
  public ApprovedPlan review(ApprovedPlan approved) throws SQLException {
    Question question = approved.question();
    Plan plan = approved.plan();
    if (!plan.standing().isNew() && plan.standing() != Plan.Standing.SUSPECT) {
      return approved;
    }

    if (!Technique.CHECKS.isOn(call.settings())) {
      return approved.with(plan.found(againstDefinitions(question, approved.query())));
    }
    QueryUnderReview subject = subject(approved);
    if (plan.standing().isDraft() && !approved.query().isExpanded()) {
      Rewrites.Rewritten rewritten = Rewrites.apply(subject, database, call);
      subject = subject.with(rewritten.query());
      plan = plan.rewritten(rewritten.query().sql()).noting(rewritten.notes());
    }
    ReviewResult outcome = checked(subject);
    List<Finding> findings = new ArrayList<>(againstDefinitions(question, subject.query()));
    findings.addAll(outcome.findings());
    // A check that did not finish has disproved nothing, so what it found last time still stands.
    plan.flags().stream()
        .filter(fault -> outcome.unfinished().contains(fault.rule()))
        .forEach(
            fault -> {
              findings.removeIf(weaker -> weaker.rule().equals(fault.rule()));
              findings.add(0, fault);
            });
    findings.forEach(it -> call.step(Step.Kind.CHECK, it.rule() + ": " + it.message()));
    if (findings.isEmpty()) {
      call.step(Step.Kind.CHECK, "No finding.");
    }
    return new ApprovedPlan(question, plan.found(findings), subject.query());
  }

  /** What the definitions and the checks find in a query that answers no question. */
  public List<Finding> findings(Approved query) throws SQLException {
    QueryUnderReview subject = QueryUnderReview.of(query);
    return Stream.of(
            againstLabels(query),
            checked(subject).findings(),
            DataChecks.ofRowsRead(subject, database, call))
        .flatMap(List::stream)
        .toList();
  }

  private ReviewResult checked(QueryUnderReview subject) throws SQLException {
    return Knowledge.of(database.catalog(call)).metrics().isAllOf(subject.query())
        ? Checks.reviewChoices(subject, database, call)
        : Checks.review(subject, database, call);
  }

  /** Where a query departs from the definitions or the chosen day, or repeats a rejected one. */
  private List<Finding> againstDefinitions(Question question, Approved query) throws SQLException {
    if (question.text().isEmpty()) {
      return againstLabels(query);
    }
    Catalog catalog = database.catalog(call);
    return Stream.of(
            RealClock.in(query, call).stream().toList(),
            Knowledge.of(catalog).review(query, question.text()),
            Rejections.of(question, catalog, call).against(query.written(), Instant.MIN))
        .flatMap(List::stream)
        .toList();
  }

  /** Where the caller's own SQL gives a defined name to something else. */
  private List<Finding> againstLabels(Approved query) throws SQLException {
    Knowledge knowledge = Knowledge.of(database.catalog(call));
    Stream<Finding> unread =
        knowledge.mistakes().stream()
            .limit(1)
            .map(
                mistake ->
                    Finding.note(
                        "unread-definition",
                        "A definition may have been missed, because of a mistake at " + mistake));
    return Stream.concat(knowledge.review(query, "").stream(), unread).toList();
  }

  private QueryUnderReview subject(ApprovedPlan reviewed) throws SQLException {
    Question question = reviewed.question();
    if (question.text().isEmpty()) {
      return QueryUnderReview.of(reviewed.query());
    }
    Guidance guidance = Guidance.on(question, database.catalog(call), call);
    PlanWording wording = reviewed.plan().wording();
    List<Turn> turns = wording.repeats(question.text()) ? List.of() : question.earlier().turns();
    List<String> background =
        Stream.of(
                guidance.lines().stream(),
                guidance.examples().stream().map(Example::sql),
                turns.stream().map(Turn::question),
                turns.stream().map(Turn::sql))
            .flatMap(texts -> texts)
            .toList();
    String words =
        question.hasHistory() && (!wording.restated().isEmpty() || question.seemsToFollow())
            ? wording.restated()
            : question.text();
    return new QueryUnderReview(
        reviewed.query(), question.values(), words, question.periods(), background);
  }
}
