package dev.askjdbc.agent;

import dev.askjdbc.agent.analysis.AnalysisRequest;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Owner;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.outcome.Status;
import dev.askjdbc.agent.call.settings.AnalysisSettings;
import dev.askjdbc.agent.call.settings.AnswerSettings;
import dev.askjdbc.agent.call.settings.DriverSettings;
import dev.askjdbc.agent.call.settings.ExplanationColumn;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.agent.explain.Explanation;
import dev.askjdbc.agent.explain.Narrator;
import dev.askjdbc.agent.language.periods.UserCalendar;
import dev.askjdbc.agent.meaning.Corrections;
import dev.askjdbc.agent.meaning.VerifiedQueries;
import dev.askjdbc.agent.pipeline.ExplainStage;
import dev.askjdbc.agent.pipeline.Explained;
import dev.askjdbc.agent.pipeline.Pipeline;
import dev.askjdbc.agent.pipeline.RunStage;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.Result;
import dev.askjdbc.agent.plan.audit.AuditLog;
import dev.askjdbc.agent.plan.conversation.Conversations;
import dev.askjdbc.agent.plan.conversation.EarlierTurns;
import dev.askjdbc.agent.plan.conversation.Exchange;
import dev.askjdbc.agent.plan.conversation.Turn;
import dev.askjdbc.agent.plan.feedback.Feedback;
import dev.askjdbc.agent.plan.feedback.Receipts;
import dev.askjdbc.agent.sources.PlanSources;
import dev.askjdbc.guard.Approved;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One ASK: it reads the question, sends it down the {@link Pipeline}, and records the turn. */
final class QuestionStatement {
  private final AskRequest request;
  private final Database database;
  private final Conversations conversations;
  private final Call call;
  private final Owner owner;
  private final Question question;

  QuestionStatement(
      String id, AskRequest request, Database database, Conversations conversations, Call call)
      throws SQLException {
    this.request = request;
    this.database = database;
    this.conversations = conversations;
    this.call = call;
    this.owner = database.catalog(call).owner(call);
    AuditLog.of(call).attribute(owner);
    EarlierTurns earlier = conversations.earlierTurns(request.text(), request.use(), owner, call);
    this.question =
        new Question(id, request.text(), request.values(), earlier, UserCalendar.of(call));
  }

  Answer answer() throws SQLException {
    Narrator.checkAllowed(call);
    RowCap cap = RowCap.of(request.limit(), call);
    Corrections corrections =
        new Corrections(question, conversations.history(owner, call), database.catalog(call), call);
    List<String> notes = new ArrayList<>(corrections.byWording());
    notes.addAll(conversations.notes(request.text(), request.use(), owner, call));
    Explained answer;
    try {
      answer = explained(RunStage.Wanted.ROWS, cap.rows(), false);
    } catch (AskException e) {
      if (e.failure() == Failure.NEEDS_CLARIFYING) {
        remember(
            new Turn(
                question.text(),
                "",
                e.getMessage(),
                analysis(new VerifiedQueries(database, call)).map(AnalysisRequest::unfinished)),
            question.text(),
            Exchange.CLARIFYING,
            true);
      }
      throw e;
    }
    try {
      notes.addAll(corrections.byRestatement(answer.result()));
      accept(answer);
      Explanation told = answer.narrator().narrate(answer.explanation(), answer.rows());
      return cap.applyTo(answer.rows(), told.noting(notes));
    } catch (RuntimeException e) {
      answer.rows().close();
      throw e;
    }
  }

  Splice splice() throws SQLException {
    long limit = request.limit();
    Explained answer = explained(RunStage.Wanted.WORKING_QUERY, limit, false);
    if (answer.analysis().isPresent()) {
      accept(answer);
      return new Splice.Computed(answer.rows(), answer.explanation());
    }
    Approved query = answer.result().query();
    try (Rows rows = answer.rows()) {
      accept(answer);
      return new Splice.Query(
          limit == 0 ? query.jdbcSql() : query.limitedTo(limit),
          query.markers().stream().map(number -> question.values().get(number - 1)).toList(),
          rows.columns(),
          answer.explanation());
    }
  }

  /** Leaves the steps in the call, the last of which is the answer's. */
  Explanation explain(boolean analyze) throws SQLException {
    RunStage.Wanted wanted = analyze ? RunStage.Wanted.ROWS : RunStage.Wanted.COLUMNS;
    Explained answer = explained(wanted, RowCap.of(request.limit(), call).rows(), true);
    answer.rows().close();
    Explanation told = answer.explanation();
    String detail =
        "%s. %s %s".formatted(told.status(), told.method(), String.join(" ", told.notes()));
    call.step(Step.Kind.ANSWER, detail.strip(), told.sql());
    return told;
  }

  private Explained explained(RunStage.Wanted wanted, long limit, boolean showsPrompts)
      throws SQLException {
    VerifiedQueries verified = new VerifiedQueries(database, call);
    Optional<AnalysisRequest> analysis = analysis(verified);
    try {
      return explained(analysis, verified, wanted, limit, showsPrompts);
    } catch (AskException e) {
      Optional<AnalysisRequest> reworded = analysis.flatMap(AnalysisRequest::reworded);
      if (reworded.isEmpty() || e.failure() != Failure.UNANSWERABLE) {
        throw e;
      }
      return explained(reworded, verified, wanted, limit, showsPrompts);
    }
  }

  private Explained explained(
      Optional<AnalysisRequest> analysis,
      VerifiedQueries verified,
      RunStage.Wanted wanted,
      long limit,
      boolean showsPrompts)
      throws SQLException {
    // An analysis plans the ordinary question about its figure, whose rows it does not need.
    Question planned =
        analysis.map(it -> question.reworded(it.figureQuestion(), it.earlier())).orElse(question);
    boolean figureOnly = analysis.isPresent() && wanted == RunStage.Wanted.ROWS;
    Pipeline pipeline =
        Pipeline.of(
            new RunStage(
                figureOnly ? RunStage.Wanted.WORKING_QUERY : wanted, limit, database, call),
            new ExplainStage(question, analysis, verified::caveats, wanted, limit, database, call));
    try (PlanSources sources = PlanSources.of(planned, verified, showsPrompts, database, call)) {
      Explained answer = pipeline.answer(sources);
      giveReceipt(answer, analysis.isEmpty() && answer.analysis().isPresent(), verified);
      return answer;
    } catch (AskException e) {
      if (AuditLog.of(call).isKept()) {
        // Whoever reads the log may supply the query that the model could not.
        Question unanswered = planned.seemsToFollow() ? planned : planned.alone();
        receipts()
            .add(unanswered.receipt(governor(unanswered, verified)), Status.FLAGGED, false, true);
      }
      throw e;
    }
  }

  /** A query that somebody approved for these very words outranks what the words suggest. */
  private Optional<AnalysisRequest> analysis(VerifiedQueries verified) throws SQLException {
    AnalysisSettings.Mode mode = call.get(AnalysisSettings.MODE);
    Optional<AnalysisRequest> analysis =
        AnalysisRequest.of(question.text(), question.earlier(), question.calendar(), mode);
    boolean outranked =
        analysis.isPresent()
            && mode == AnalysisSettings.Mode.AUTO
            && verified.find(question).isPresent();
    return outranked ? Optional.empty() : analysis;
  }

  /** Lets the asker approve, reject or save this answer by its id. */
  private void giveReceipt(Explained answer, boolean analysedForModel, VerifiedQueries verified)
      throws SQLException {
    Result result = answer.result();
    // A stored plan's answer costs no write, unless its id can reach somebody.
    boolean showsId =
        call.usage().calls() > 0
            || call.get(DriverSettings.COLUMNS).contains(ExplanationColumn.ID)
            || call.settings().isSet(AnswerSettings.REQUIRE)
            || AuditLog.of(call).isKept();
    receipts()
        .add(
            result
                .receipt(governor(result.question(), verified), database.dialect())
                .withAnalysis(analysedForModel ? result.plan().wording().analysis() : ""),
            answer.explanation().status(),
            answer.analysis().isPresent(),
            showsId);
  }

  private Receipts receipts() throws SQLException {
    return new Feedback(database.catalog(call), call).receipts();
  }

  /** Where the knowledge file gives a question's query; empty if it does not. */
  private static String governor(Question asked, VerifiedQueries verified) throws SQLException {
    return verified
        .find(asked)
        .filter(match -> match.approvedAt().isEmpty())
        .map(VerifiedQueries.Match::source)
        .orElse("");
  }

  /** Makes an answer part of the conversation, unless it is below what the caller requires. */
  private void accept(Explained answer) {
    Explanation told = answer.explanation();
    told.require(request.lowest());
    Turn turn = new Turn(question.text(), answer.sql(), "", answer.analysis());
    remember(turn, told.question(), told.status().toString(), answer.follows());
  }

  /** A turn with bound values is no parent: its query means nothing without them. */
  private void remember(Turn turn, String understood, String status, boolean follows) {
    if (question.values().isEmpty()) {
      Exchange exchange =
          new Exchange(question.id(), turn, understood, status, question.earlier(), follows);
      conversations.add(exchange, request.use(), owner, call);
    }
  }
}
