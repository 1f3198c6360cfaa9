package dev.askjdbc.agent.plan;

import dev.askjdbc.agent.database.engine.Parameter;
import dev.askjdbc.agent.language.FollowUps;
import dev.askjdbc.agent.language.periods.Dates;
import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.agent.language.periods.UserCalendar;
import dev.askjdbc.agent.plan.conversation.EarlierTurns;
import dev.askjdbc.agent.plan.feedback.AnsweredQuestion;
import java.math.BigDecimal;
import java.sql.JDBCType;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question with everything that gives it its meaning.
 *
 * @param id the answer's {@code ask_id}
 * @param text with {@code :p1}, {@code :p2} and so on where values are bound
 * @param values for those markers; the model never sees them
 * @param earlier the turns of the conversation that it may follow
 */
public record Question(
    String id, String text, List<Parameter> values, EarlierTurns earlier, UserCalendar calendar) {
  /** The same words, following nothing. */
  public Question alone() {
    return reworded(text, EarlierTurns.NONE);
  }

  public Question reworded(String other, EarlierTurns after) {
    return new Question(id, other, values, after, calendar);
  }

  public boolean hasHistory() {
    return !earlier.isEmpty();
  }

  /** Whether its wording, or the request to clarify that it answers, points to earlier turns. */
  public boolean seemsToFollow() {
    return hasHistory() && (earlier.awaitClarification() || FollowUps.mayFollow(text));
  }

  /** What feedback records as the turns that it follows; empty if there are none. */
  public String historyKey() {
    return hasHistory() ? earlier.key() : "";
  }

  /** What feedback applies to when this question got no answer. It has no query. */
  public AnsweredQuestion receipt(String governedBy) {
    var phrasing = new AnsweredQuestion.Phrasing(text, historyKey(), dates());
    return new AnsweredQuestion(id, List.of(phrasing), "", values.size(), governedBy, "");
  }

  public List<Period> periods() {
    return calendar.periodsIn(text);
  }

  public Dates dates() {
    return Dates.of(text, calendar);
  }

  /** The SQL type of each bound value. They are coarse, so that an int and a long share a plan. */
  public List<String> markerTypes() {
    return values.stream().map(value -> typeOf(value.value()).getName()).toList();
  }

  private static JDBCType typeOf(@Nullable Object value) {
    if (value instanceof BigDecimal || value instanceof Double || value instanceof Float) {
      return JDBCType.DECIMAL;
    }
    if (value instanceof Number) {
      return JDBCType.INTEGER;
    }
    if (value instanceof LocalDate || value instanceof java.sql.Date) {
      return JDBCType.DATE;
    }
    if (value instanceof Temporal || value instanceof java.util.Date) {
      return JDBCType.TIMESTAMP;
    }
    return value instanceof Boolean ? JDBCType.BOOLEAN : JDBCType.VARCHAR;
  }
}
