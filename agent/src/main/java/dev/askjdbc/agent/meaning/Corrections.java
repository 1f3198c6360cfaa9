package dev.askjdbc.agent.meaning;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.language.FollowUps;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.Result;
import dev.askjdbc.agent.plan.conversation.Exchange;
import dev.askjdbc.agent.plan.conversation.Turn;
import dev.askjdbc.agent.plan.feedback.AnsweredQuestion;
import dev.askjdbc.agent.plan.feedback.Feedback;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Makes a correction stick. A turn that corrects the last answer counts as a rejection of it, so
 * that its question is planned again with the correction in view.
 *
 * @param history the conversation before this question, oldest first
 */
public record Corrections(Question question, List<Exchange> history, Catalog catalog, Call call) {
  /** Records a correction that its wording announces, and returns a note if there was one. */
  public List<String> byWording() {
    return question.hasHistory() && FollowUps.corrects(question.text()) ? reject() : List.of();
  }

  /** The same, where the model restated this turn as the last question and wrote another query. */
  public List<String> byRestatement(Result result) {
    return corrected()
            .filter(last -> result.follows() && !FollowUps.corrects(question.text()))
            .filter(last -> result.plan().wording().repeats(last.turn().question()))
            .filter(last -> !last.turn().sql().equals(result.query().written()))
            .isPresent()
        ? reject()
        : List.of();
  }

  private List<String> reject() {
    Feedback feedback = new Feedback(catalog, call);
    AnsweredQuestion answer =
        corrected().flatMap(last -> feedback.receipts().find(last.id())).orElse(null);
    if (answer == null || !feedback.mayJudge()) {
      return List.of();
    }
    String id = feedback.correct(withWhatItCorrected(answer, feedback), question.text()).id();
    return List.of(
        "This was taken as a correction, so the last answer to \"%s\" will not be given again without a flag. ASK.REVOKE '%s' undoes that."
            .formatted(answer.first().question(), id));
  }

  /** The answer to a correction was a second try at the question that it corrected. */
  private AnsweredQuestion withWhatItCorrected(AnsweredQuestion answer, Feedback feedback) {
    List<AnsweredQuestion.Phrasing> phrasings = new ArrayList<>(answer.phrasings());
    List<Turn> turns = question.earlier().turns();
    for (int i = turns.size() - 1; i > 0 && FollowUps.corrects(turns.get(i).question()); i--) {
      lastOf(turns.subList(0, i))
          .flatMap(parent -> feedback.receipts().find(parent.id()))
          .ifPresent(parent -> phrasings.addAll(parent.phrasings()));
    }
    return new AnsweredQuestion(
        answer.id(),
        phrasings,
        answer.sql(),
        answer.values(),
        answer.governedBy(),
        answer.analysis());
  }

  private Optional<Exchange> corrected() {
    return lastOf(question.earlier().turns());
  }

  private Optional<Exchange> lastOf(List<Turn> turns) {
    return history.stream()
        .filter(exchange -> !turns.isEmpty() && exchange.turn().equals(turns.get(turns.size() - 1)))
        .reduce((older, newer) -> newer);
  }
}
