package dev.askjdbc.agent.meaning;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.settings.PlanSettings;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.meaning.knowledge.Knowledge;
import dev.askjdbc.agent.meaning.views.AskSchema;
import dev.askjdbc.agent.plan.Finding;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.Verdicts;
import dev.askjdbc.agent.plan.feedback.AnsweredQuestion;
import dev.askjdbc.agent.plan.feedback.Feedback;
import dev.askjdbc.agent.plan.feedback.Judgement;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.Verdict;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the query that the knowledge file, or else the asker's approval, gives for a question. */
public final class VerifiedQueries {
  /**
   * A query that needs no model.
   *
   * @param drafted the same with any period markers
   * @param analysis the one of which the query is the figure; else empty
   * @param source who or what vouches for it
   * @param approvedAt empty if it is the knowledge file's
   */
  public record Match(
      String sql, String drafted, String analysis, String source, Optional<Instant> approvedAt) {}

  private final Database database;
  private final Call call;
  private final Catalog catalog;
  private final Feedback feedback;
  private final Map<Question, Optional<Match>> matches = new HashMap<>();
  private final Set<Finding> lapses = new LinkedHashSet<>();

  /** Lasts for one call. It fails if the knowledge file has a mistake. */
  public VerifiedQueries(Database database, Call call) throws SQLException {
    if (!Knowledge.of(database.catalog(call)).mistakes().isEmpty()) {
      // A name may be unknown only because the catalog is a moment old.
      database.schemaMayHaveChanged();
    }
    this.database = database;
    this.call = call;
    this.catalog = database.catalog(call);
    this.feedback = new Feedback(catalog, call);
    Knowledge.of(catalog).requireSound();
  }

  public Optional<Match> find(Question question) throws SQLException {
    Optional<Match> match = matches.get(question);
    if (match == null) {
      match =
          Knowledge.of(catalog)
              .verified(question.text(), question.calendar(), database, call)
              .filter(verified -> fits(Verdicts.on(verified.sql(), catalog), question))
              .map(
                  verified ->
                      new Match(
                          verified.sql(),
                          verified.drafted(),
                          "",
                          verified.source(),
                          Optional.empty()));
      match = match.isPresent() ? match : approval(question);
      matches.put(question, match);
    }
    return match;
  }

  /** What to say about an answer that no verified query gave, though one might have. */
  public List<Finding> caveats() {
    Stream<Finding> unreadable =
        feedback.unreadable().stream()
            .map(why -> "This answer may repeat a query that was corrected or rejected. " + why)
            .map(why -> new Finding("unreadable-approval", Finding.Kind.DOUBT, why, ""));
    return Stream.concat(unreadable, lapses.stream()).toList();
  }

  private Optional<Match> approval(Question question) throws SQLException {
    for (Judgement approval : feedback.approvals()) {
      Optional<AnsweredQuestion.Phrasing> phrasing =
          approval.asked().as(question.text(), question.historyKey());
      if (phrasing.isPresent()) {
        Optional<String> today =
            approval.asked().sqlOn(question.calendar(), phrasing.get(), catalog.dialect());
        boolean fits =
            today.isPresent() && fits(new AskSchema(database, call).check(today.get()), question);
        Optional<String> sql = fits ? today : Optional.empty();
        if (sql.isEmpty()) {
          String why =
              today.isEmpty() ? "its dates were for another day" : "the schema has changed";
          lapses.add(
              Finding.note(
                  "lapsed-approval",
                  "Approval %s was not used: %s.".formatted(approval.id(), why)));
        }
        LocalDate day = LocalDate.ofInstant(approval.at(), call.get(PlanSettings.ZONE));
        String source = "%s on %s (approval %s)".formatted(approval.by(), day, approval.id());
        return sql.map(
            text ->
                new Match(
                    text,
                    approval.asked().sql(),
                    approval.asked().analysis(),
                    source,
                    Optional.of(approval.at())));
      }
    }
    return Optional.empty();
  }

  private static boolean fits(Verdict verdict, Question question) {
    return verdict instanceof Approved query
        && AnsweredQuestion.usesValues(query, question.values().size());
  }
}
