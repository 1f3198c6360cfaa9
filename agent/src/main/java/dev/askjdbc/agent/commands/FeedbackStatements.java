package dev.askjdbc.agent.commands;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.ContextSettings;
import dev.askjdbc.agent.call.settings.PlanSettings;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.agent.language.periods.Dates;
import dev.askjdbc.agent.language.periods.UserCalendar;
import dev.askjdbc.agent.meaning.knowledge.Knowledge;
import dev.askjdbc.agent.meaning.knowledge.KnowledgeCheck;
import dev.askjdbc.agent.meaning.knowledge.KnowledgeWriter;
import dev.askjdbc.agent.meaning.knowledge.Meaning;
import dev.askjdbc.agent.meaning.views.AskSchema;
import dev.askjdbc.agent.plan.audit.AuditLog;
import dev.askjdbc.agent.plan.audit.StatementOutcome;
import dev.askjdbc.agent.plan.conversation.Conversations;
import dev.askjdbc.agent.plan.feedback.AnsweredQuestion;
import dev.askjdbc.agent.plan.feedback.Feedback;
import dev.askjdbc.agent.plan.feedback.Judgement;
import dev.askjdbc.agent.plan.feedback.Receipts;
import dev.askjdbc.agent.plan.store.Store;
import dev.askjdbc.agent.plan.store.UnreadableEntry;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.Refused;
import dev.askjdbc.guard.Verdict;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The statements that give feedback on answers, and those that work on the knowledge file. */
public final class FeedbackStatements {
  private static final int LONGEST_REASON = 2000;
  private static final int FAR_OFF_DAYS = 400;

  private final Database database;
  private final Conversations conversations;
  private final String lastId;
  private final Call call;
  private final Feedback feedback;
  private final Activity activity;
  private final UserCalendar calendar;
  private final List<String> warnings = new ArrayList<>();

  public FeedbackStatements(
      Database database, Conversations conversations, String lastId, Call call)
      throws SQLException {
    database.schemaMayHaveChanged();
    this.database = database;
    this.conversations = conversations;
    this.lastId = lastId;
    this.call = call;
    this.feedback = new Feedback(database.catalog(call), call);
    this.activity = new Activity(database.catalog(call), call);
    this.calendar = UserCalendar.of(call);
    feedback.forgetRecent();
  }

  /** Approves an answer, by default the last, with its own query or a corrected one. */
  public Rows approve(Optional<String> id, Optional<String> correction) throws SQLException {
    AnsweredQuestion answered = find(id);
    if (answered.sql().isEmpty() && correction.isEmpty()) {
      throw Failure.BAD_INPUT.because("That question got no answer. Give its query to approve.");
    }
    Dates dates = answered.first().dates();
    String drafted = correction.orElse(answered.sql());
    String sql = checked(dates.fill(drafted, database.dialect()), answered.values());
    AnsweredQuestion asked =
        answered.withSql(
            answered.hasOneSetOfDates()
                ? dates.withMarkers(drafted, sql, database.dialect())
                : sql);
    if (today(asked).isEmpty()) {
      throw Failure.BAD_INPUT.because(
          "The query's dates were for %s and cannot be moved to today. Ask again, and approve that answer."
              .formatted(asked.first().dates().day()));
    }
    audit("approve", asked);
    Judgement approval = feedback.approve(asked, who());
    return outcome(
        approval.id(),
        "Approved: \"%s\" is now answered by %sthis query%s.%s"
            .formatted(
                asked.first().question(),
                asked.analysis().isEmpty() ? "" : "an analysis of ",
                asked.standsAlone() ? "" : " when it follows the same question",
                lasts(asked)
                    ? ""
                    : " That holds for today only, because its dates cannot be traced to the question. Approve a query that uses :today, or put it in the knowledge file."));
  }

  /** Rejects an answer, by default the last, so that its question is planned again. */
  public Rows reject(Optional<String> id, String why) throws SQLException {
    if (why.length() > LONGEST_REASON) {
      throw Failure.LIMIT.because("A reason has at most " + LONGEST_REASON + " characters.");
    }
    AnsweredQuestion asked = find(id);
    if (asked.sql().isEmpty()) {
      throw Failure.BAD_INPUT.because("That question got no answer, so there is none to reject.");
    }
    String sql = today(asked).orElse(asked.sql());
    call.step(Step.Kind.REASON, why.strip());
    audit("reject", asked);
    List<Judgement> withdrawn =
        feedback.reject(
            asked,
            why.strip(),
            who(),
            other -> other.isAnsweredBy(sql, calendar, database.dialect()));
    conversations.reject(
        asked.sqlThen(database.dialect()), database.catalog(call).owner(call), call);
    return outcome(
        asked.id(),
        "Rejected: \"%s\" will be planned again.%s"
            .formatted(
                asked.first().question(),
                withdrawn.isEmpty() ? "" : " Its approval is withdrawn."));
  }

  public Rows revoke(String id) {
    feedback.requireMayRevoke(id.strip());
    for (UnreadableEntry entry : feedback.unreadableEntries()) {
      if (entry.name().equals(id.strip())) {
        audit(StatementOutcome.judged(entry.name(), "revoke", database.user(call), "", ""));
        feedback.remove(entry);
        return outcome(entry.name(), "Withdrawn.");
      }
    }
    Judgement judgement =
        feedback
            .find(id.strip())
            .orElseThrow(
                () ->
                    Failure.BAD_INPUT.because(
                        feedback
                            .storeFailure()
                            .orElse(
                                "You have no approval with that id. ASK.APPROVALS lists them.")));
    audit("revoke", judgement.asked());
    feedback.remove(judgement);
    return outcome(judgement.id(), "Withdrawn.");
  }

  /** Each query is shown as it reads today. */
  public Rows approvals() throws SQLException {
    feedback.storeFailure().ifPresent(FeedbackStatements::refuse);
    List<List<String>> rows = new ArrayList<>();
    for (UnreadableEntry entry : feedback.unreadableEntries()) {
      rows.add(List.of(entry.name(), "", "", "", "", "unreadable"));
    }
    for (Judgement approval : feedback.approvals()) {
      AnsweredQuestion asked = approval.asked();
      rows.add(
          List.of(
              approval.id(),
              asked.first().question(),
              today(asked).orElse(asked.sql()),
              approval.by(),
              approval.at().truncatedTo(ChronoUnit.SECONDS).toString(),
              state(asked)));
    }
    return Reports.table(
        List.of("ask_id", "question", "sql", "approved_by", "approved_at", "state"), rows);
  }

  /** Runs one of the knowledge file's tools. */
  public Rows knowledge(String tool) throws SQLException {
    return switch (tool.strip().toLowerCase(Locale.ROOT)) {
      case "check" -> lines("problem", check());
      case "draft" -> lines("text", List.of(KnowledgeWriter.of(database.catalog(call))));
      case "export" -> lines("text", List.of(export()));
      case "meanings" -> meanings();
      case "schema" -> lines("text", List.of(KnowledgeWriter.schema()));
      case "columns" -> Reports.columns(database.catalog(call).schema());
      default ->
          throw Failure.BAD_INPUT.because(
              "ASK.KNOWLEDGE takes 'check', 'draft', 'export', 'meanings', 'schema' or 'columns'.");
    };
  }

  private List<String> check() throws SQLException {
    if (call.get(ContextSettings.KNOWLEDGE).isEmpty()) {
      throw Failure.BAD_INPUT.because("There is no file to check. Set ask.knowledge.");
    }
    return KnowledgeCheck.of(database, call);
  }

  /** What the file defines, and then the approved questions that stand alone. */
  private Rows meanings() throws SQLException {
    Knowledge knowledge = Knowledge.of(database.catalog(call));
    knowledge.requireSound();
    List<List<String>> rows = new ArrayList<>();
    for (Meaning meaning : knowledge.meanings()) {
      List<String> names = meaning.names();
      String synonyms = String.join(", ", names.subList(1, names.size()));
      rows.add(
          List.of(meaning.kind(), names.get(0), synonyms, meaning.description(), meaning.sql()));
    }
    for (Judgement approval : feedback.approvals()) {
      AnsweredQuestion asked = approval.asked();
      if (state(asked).equals("verified")) {
        rows.add(
            List.of(
                "query",
                asked.first().question(),
                "",
                "Approved by " + approval.by() + ".",
                today(asked).orElseThrow()));
      }
    }
    feedback.unreadable().ifPresent(FeedbackStatements::refuse);
    return Reports.table(List.of("kind", "name", "synonyms", "description", "sql"), rows);
  }

  private String export() throws SQLException {
    List<KnowledgeWriter.Pair> pairs = new ArrayList<>();
    for (Judgement approval : feedback.approvals()) {
      AnsweredQuestion asked = approval.asked();
      if (List.of("verified", "bound values").contains(state(asked))) {
        boolean moves = asked.first().dates().periods().stream().anyMatch(Dates.Bounds::relative);
        Optional<LocalDate> asOf = Optional.of(asked.first().dates().day()).filter(day -> moves);
        pairs.add(new KnowledgeWriter.Pair(asked.first().question(), asked.sql(), asOf));
      }
    }
    feedback.unreadable().ifPresent(FeedbackStatements::refuse);
    return KnowledgeWriter.of(pairs);
  }

  private static void refuse(String why) {
    throw Failure.BAD_INPUT.because("The list of approvals would be incomplete. " + why);
  }

  private String state(AnsweredQuestion asked) throws SQLException {
    Optional<String> sql = today(asked);
    if (sql.isEmpty() || new AskSchema(database, call).check(sql.get()) instanceof Refused) {
      return "lapsed";
    }
    if (!lasts(asked)) {
      return "today only";
    }
    if (!asked.standsAlone()) {
      return "follow-up";
    }
    if (!asked.analysis().isEmpty()) {
      return "analysis";
    }
    return asked.values() > 0 ? "bound values" : "verified";
  }

  private AnsweredQuestion find(Optional<String> id) {
    feedback.requireMayJudge();
    Receipts receipts = feedback.receipts();
    AnsweredQuestion asked =
        id.map(String::strip)
            .filter(given -> receipts.find(given).isEmpty())
            .flatMap(activity::find)
            .orElseGet(() -> receipts.require(id, lastId).asked());
    if (!asked.governedBy().isEmpty()) {
      throw Failure.BAD_INPUT.because(
          "That answer is verified by %s. Change it in the knowledge file."
              .formatted(asked.governedBy()));
    }
    return asked;
  }

  /** An approval must not be a way round the guard, nor fail on its first use. */
  private String checked(String sql, int values) throws SQLException {
    Verdict verdict = new AskSchema(database, call).check(sql);
    if (!(verdict instanceof Approved query)) {
      throw Failure.REFUSED.because("The guard refused this SQL. " + ((Refused) verdict).message());
    }
    if (!AnsweredQuestion.usesValues(query, values)) {
      throw Failure.BAD_INPUT.because(
          "The question has %d bound values. The query must use each, as :p1, :p2 and so on, and no other."
              .formatted(values));
    }
    if (values == 0) {
      database.describe(query, List.of(), call);
    }
    return query.written();
  }

  private Optional<String> today(AnsweredQuestion asked) {
    return asked.sqlOn(calendar, asked.first(), database.dialect());
  }

  private boolean lasts(AnsweredQuestion asked) {
    Optional<LocalDate> later = Optional.of(calendar.today().plusDays(FAR_OFF_DAYS));
    UserCalendar then = UserCalendar.of(call.settings().with(PlanSettings.TODAY, later));
    return asked.sqlOn(then, asked.first(), database.dialect()).isPresent();
  }

  private String who() {
    return Stream.of(call.endUser(), database.user(call))
        .filter(name -> !name.isEmpty())
        .findFirst()
        .orElse(System.getProperty("user.name"));
  }

  private void audit(String kind, AnsweredQuestion asked) {
    audit(
        StatementOutcome.judged(
            asked.id(),
            kind,
            database.user(call),
            asked.first().question(),
            asked.sqlThen(database.dialect())));
  }

  /** Comes before the change, which a required record that fails must prevent. */
  private void audit(StatementOutcome entry) {
    warnings.addAll(AuditLog.of(call).record(entry));
  }

  private Rows outcome(String id, String message) {
    Store.of(call).warning().ifPresent(warnings::add);
    String text = (message + " " + String.join(" ", warnings)).strip();
    return Reports.table(List.of("message", "ask_id"), List.of(List.of(text, id)));
  }

  private static Rows lines(String label, List<String> texts) {
    return Reports.table(List.of(label), texts.stream().map(List::of).toList());
  }
}
