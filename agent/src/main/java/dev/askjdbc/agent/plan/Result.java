package dev.askjdbc.agent.plan;

import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.agent.language.periods.Dates;
import dev.askjdbc.agent.plan.feedback.AnsweredQuestion;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;

/** A plan that has been approved, reviewed and run. Whoever holds a result closes its rows. */
public record Result(Question question, Plan plan, Approved query, Rows rows) {
  public boolean follows() {
    return plan.follows(question);
  }

  /** The query with its period markers, which is the form to keep. */
  public String sqlWithMarkers(Dialect dialect) {
    return question.dates().withMarkers(plan.drafted(), query.written(), dialect);
  }

  /** The question as it was understood. */
  public String understood() {
    String restated = plan.wording().restated();
    return restated.isEmpty() ? question.text() : restated;
  }

  /**
   * What feedback on this answer applies to. The words of a follow-up are tied to the turns that
   * they followed, and only its restatement stands alone.
   */
  public AnsweredQuestion receipt(String governedBy, Dialect dialect) {
    List<AnsweredQuestion.Phrasing> phrasings = new ArrayList<>();
    if (follows() && !understood().equals(question.text())) {
      Dates dates = Dates.of(understood(), question.calendar());
      phrasings.add(new AnsweredQuestion.Phrasing(understood(), "", dates));
    }
    String parent = follows() ? question.historyKey() : "";
    phrasings.add(new AnsweredQuestion.Phrasing(question.text(), parent, question.dates()));
    AnsweredQuestion asked =
        new AnsweredQuestion(
            question.id(), phrasings, query.written(), question.values().size(), governedBy, "");
    return asked.hasOneSetOfDates() ? asked.withSql(sqlWithMarkers(dialect)) : asked;
  }

  public Result with(Plan other) {
    return new Result(question, other, query, rows);
  }
}
