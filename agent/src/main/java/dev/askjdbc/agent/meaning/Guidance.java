package dev.askjdbc.agent.meaning;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.settings.ContextSettings;
import dev.askjdbc.agent.call.text.PromptQuoting;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.language.Words;
import dev.askjdbc.agent.language.periods.UserCalendar;
import dev.askjdbc.agent.meaning.knowledge.Example;
import dev.askjdbc.agent.meaning.knowledge.Knowledge;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.Verdicts;
import dev.askjdbc.agent.plan.conversation.Turn;
import dev.askjdbc.agent.plan.feedback.Feedback;
import dev.askjdbc.agent.plan.feedback.Judgement;
import dev.askjdbc.guard.Approved;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the knowledge file and the asker's own feedback have to say about one question.
 *
 * @param lines definitions, rules, and the reasons for rejected answers
 * @param tables those that the lines speak of
 * @param examples approved queries for similar questions, the most alike last
 */
public record Guidance(List<String> lines, List<String> tables, List<Example> examples) {
  private static final int MOST_EXAMPLES = 3;
  private static final int MOST_REASONS = 3;
  private static final double SIMILAR = 0.3;

  public static Guidance on(Question question, Catalog catalog, Call call) {
    boolean onlyMetrics = ContextSettings.seesOnlyMetrics(call.settings());
    boolean small = ContextSettings.isSmallModel(call.settings()) && !onlyMetrics;
    Knowledge.Lesson lesson = Knowledge.of(catalog).lesson(subject(question), small, onlyMetrics);
    Stream<String> reasons =
        Rejections.of(question, catalog, call).judgements().stream()
            .limit(MOST_REASONS)
            .map(rejection -> reason(rejection, small));
    return new Guidance(
        Stream.concat(lesson.guidance().stream(), reasons).toList(),
        lesson.tables(),
        Stream.concat(examples(question, catalog, call), lesson.examples().stream()).toList());
  }

  /** The text that knowledge is looked up by: the question, and any that it seems to follow. */
  public static String subject(Question question) {
    List<Turn> earlier = question.seemsToFollow() ? question.earlier().turns() : List.of();
    return question.text()
        + earlier.stream().map(turn -> " | " + turn.question()).collect(joining());
  }

  public Guidance with(String line) {
    return new Guidance(Stream.concat(lines.stream(), Stream.of(line)).toList(), tables, examples);
  }

  /** A small model copies whatever query it is shown, so it is given the reason alone. */
  private static String reason(Judgement rejection, boolean small) {
    String query = small ? "" : " (" + rejection.asked().sql() + ")";
    return PromptQuoting.inert(
        "The user rejected an earlier answer%s. %s".formatted(query, rejection.why()).strip());
  }

  private static Stream<Example> examples(Question question, Catalog catalog, Call call) {
    Set<String> terms = Set.copyOf(Words.terms(question.text()));
    Predicate<String> alike = other -> likeness(terms, other) >= SIMILAR;
    UserCalendar calendar = question.calendar();
    Stream<Example> approved =
        new Feedback(catalog, call)
            .approvals().stream()
                .map(Judgement::asked)
                .filter(asked -> asked.analysis().isEmpty())
                .filter(asked -> asked.standsAlone() && alike.test(asked.first().question()))
                .flatMap(
                    asked ->
                        asked.sqlOn(calendar, asked.first(), catalog.dialect()).stream()
                            .map(sql -> new Example(asked.first().question(), sql)));
    Deque<Example> bestLast = new ArrayDeque<>();
    Stream.concat(Knowledge.of(catalog).examples(alike, calendar, call.settings()), approved)
        .sorted(comparingDouble(example -> -likeness(terms, example.question())))
        .filter(
            example ->
                Verdicts.on(example.sql(), catalog) instanceof Approved query
                    && query.markers().isEmpty()
                    && (query.isExpanded() || !ContextSettings.seesOnlyMetrics(call.settings())))
        .limit(MOST_EXAMPLES)
        .forEachOrdered(bestLast::push);
    return bestLast.stream();
  }

  /** The share of two questions' terms that both have. */
  private static double likeness(Set<String> terms, String question) {
    Set<String> others = Set.copyOf(Words.terms(question));
    long shared = others.stream().filter(terms::contains).count();
    return shared / (double) Math.max(1, terms.size() + others.size() - shared);
  }
}
