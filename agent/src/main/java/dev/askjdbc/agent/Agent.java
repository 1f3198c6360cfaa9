package dev.askjdbc.agent;

import dev.askjdbc.agent.call.AskRuntime;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.outcome.Status;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.commands.Activity;
import dev.askjdbc.agent.commands.CallersSql;
import dev.askjdbc.agent.commands.FeedbackStatements;
import dev.askjdbc.agent.commands.QueryScorer;
import dev.askjdbc.agent.commands.Refresh;
import dev.askjdbc.agent.commands.Reports;
import dev.askjdbc.agent.commands.ViewStatements;
import dev.askjdbc.agent.database.engine.ConnectionLease;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.database.engine.Parameter;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.agent.explain.Explanation;
import dev.askjdbc.agent.meaning.knowledge.Knowledge;
import dev.askjdbc.agent.meaning.views.AskSchema;
import dev.askjdbc.agent.pipeline.Explained;
import dev.askjdbc.agent.plan.conversation.Conversations;
import dev.askjdbc.guard.dialect.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** All that the driver can ask for on one connection: a method for each kind of statement. */
public final class Agent {
  private final Database database;
  private final Conversations conversations = new Conversations();
  private volatile String lastId = "";

  private Agent(Database database) {
    this.database = database;
  }

  public static Agent of(ConnectionLease lease, Settings settings) throws SQLException {
    return new Agent(Database.of(lease, settings, Knowledge::annotate));
  }

  public Dialect dialect() {
    return database.dialect();
  }

  /** Answers a question at top level, within {@code ask.maxRows}. */
  public Answer ask(AskRequest question, Call call) throws SQLException {
    return audited("ask", question.text(), call)
        .answer(id -> asking(latest(id), question, call).answer());
  }

  /** Makes a question ready to stand inside outer SQL. */
  public Splice splice(AskRequest question, Call call) throws SQLException {
    AuditedStatement audited = audited("nested", question.text(), call);
    Splice splice = audited.attempt(id -> asking(latest(id), question, call).splice());
    return splice.noting(audited.succeeded(splice.explanation(), 0));
  }

  /** One row for each step. Only with {@code analyze} is the answer run. */
  public Rows explain(AskRequest question, boolean analyze, Call call) throws SQLException {
    AuditedStatement audited = audited("explain", question.text(), call);
    Explanation explanation = audited.attempt(id -> asking(id, question, call).explain(analyze));
    audited.succeeded(explanation, 0).forEach(warning -> call.step(Step.Kind.AUDIT, warning));
    return Reports.steps(call.steps());
  }

  /** Runs the caller's SQL behind both walls, shaped as an answer. */
  public Answer run(String sql, long limit, Status lowest, Call call) throws SQLException {
    lastId = "";
    RowCap cap = RowCap.of(limit, call);
    return audited("run", sql, call)
        .answer(
            id -> {
              Explained answer = new CallersSql(database, call).run(id, sql, cap.rows());
              try {
                answer.explanation().require(lowest);
              } catch (AskException e) {
                answer.rows().close();
                throw e;
              }
              return cap.applyTo(answer.rows(), answer.explanation());
            });
  }

  /** Runs the caller's SQL read-only, and under {@code ask.guardAll} through the guard too. */
  public Rows runOuter(String sql, List<Parameter> values, long limit, Call call)
      throws SQLException {
    CallersSql callers = new CallersSql(database, call);
    AskSchema schema = askSchema(call);
    schema.forgetReading(sql);
    if (schema.savedViewsIn(sql).isEmpty()) {
      return callers.runOuter(sql, values, limit);
    }
    Rows rows = audited("view", sql, call).rows(id -> callers.runOuter(sql, values, limit));
    schema.rememberReading(sql);
    return rows;
  }

  /** Warnings for the caller of {@link #runOuter}. */
  public List<String> warnings(String sql, Call call) throws SQLException {
    return new CallersSql(database, call).warnings(sql);
  }

  public Rows metrics(Call call) throws SQLException {
    database.schemaMayHaveChanged();
    return Reports.metrics(Knowledge.of(database.catalog(call)));
  }

  /** One row for each finding. */
  public Rows check(String sql, Call call) throws SQLException {
    return new CallersSql(database, call).check(sql);
  }

  public Rows status(Call call) throws SQLException {
    return Reports.status(database, call);
  }

  public Rows tables(Call call) throws SQLException {
    database.schemaMayHaveChanged();
    return Reports.tables(database.catalog(call).schema());
  }

  public Rows history(Call call) throws SQLException {
    return Reports.history(conversations.history(database.catalog(call).owner(call), call));
  }

  public Rows reset(Call call) throws SQLException {
    conversations.reset(database.catalog(call).owner(call), call);
    return Reports.message("The conversation is forgotten.");
  }

  /** Reads the catalog again, and has one question, or every question, planned anew. */
  public Rows refresh(Optional<String> question, Call call) throws SQLException {
    return Refresh.run(question, database, call);
  }

  /** The statements that give feedback, and the knowledge file's tools. */
  public FeedbackStatements learning(Call call) throws SQLException {
    return new FeedbackStatements(database, conversations, lastId, call);
  }

  /** A report on the questions of the last days, for whoever curates them. */
  public Rows activity(Optional<String> report, Optional<String> days, Call call)
      throws SQLException {
    return new Activity(database.catalog(call), call).report(report, days);
  }

  /** The statements on saved views. */
  public ViewStatements views(Call call) throws SQLException {
    return new ViewStatements(database, lastId, call);
  }

  /** The views that the driver adds to the database's own. */
  public AskSchema askSchema(Call call) {
    return new AskSchema(database, call);
  }

  /** A model's score for a query against a reference query, from 0 (wrong) to 3 (as good). */
  public int judge(String question, String goldSql, String sql, Call call) {
    return QueryScorer.score(question, goldSql, sql, call);
  }

  /** Says that the connection's next borrower is somebody else. */
  public void endRequest() {
    conversations.endRequest(AskRuntime.current());
    lastId = "";
  }

  /** Says that the caller has run something that may have changed the schema or the session. */
  public void schemaMayHaveChanged() {
    database.schemaMayHaveChanged();
  }

  /** Notes the answer that feedback without an id is about. */
  private String latest(String id) {
    lastId = id;
    return id;
  }

  private QuestionStatement asking(String id, AskRequest question, Call call) throws SQLException {
    return new QuestionStatement(id, question, database, conversations, call);
  }

  private AuditedStatement audited(String kind, String text, Call call) throws SQLException {
    return new AuditedStatement(kind, database.user(call), text, call);
  }
}
