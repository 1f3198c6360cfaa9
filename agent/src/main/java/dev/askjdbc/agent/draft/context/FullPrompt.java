package dev.askjdbc.agent.draft.context;

import static dev.askjdbc.agent.draft.context.PromptTemplate.fenced;
import static java.util.stream.Collectors.joining;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.settings.AnswerSettings;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.call.text.PromptQuoting;
import dev.askjdbc.agent.call.text.Resources;
import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.agent.language.periods.UserCalendar;
import dev.askjdbc.agent.model.Message;
import dev.askjdbc.agent.plan.conversation.Turn;
import dev.askjdbc.guard.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The prompt for a capable model. What never changes comes first and what changes with each
 * question comes last, so that an endpoint's prefix cache is reused.
 */
final class FullPrompt {
  private static final PromptTemplate SYSTEM = new PromptTemplate(FullPrompt.class, "full.txt");
  private static final List<String> ADVICE = Resources.lines(FullPrompt.class, "advice.txt");

  private FullPrompt() {}

  static Prompt write(
      PromptInput input,
      Selection selection,
      String metrics,
      List<String> values,
      PromptSources sources) {
    Dialect dialect = sources.dialect();
    SchemaText writer = sources.writer();
    Call call = sources.call();
    Settings settings = call.settings();
    String ambiguity = settings.get(AnswerSettings.AMBIGUITY).name();
    List<Message> messages =
        new ArrayList<>(
            SYSTEM.fill(
                Map.of(
                    "dialect",
                    dialect.title(),
                    "advice",
                    "- " + dialect.advice(),
                    "ambiguity",
                    advice(ambiguity),
                    "schema",
                    selection.text(),
                    "calendar",
                    list(new CalendarText(dialect, settings).lines()))));
    for (Turn turn : input.history()) {
      messages.add(Message.user("Question: " + turn.question()));
      messages.add(
          Message.assistant(
              turn.sql().isEmpty() ? "CLARIFY: " + turn.clarification() : fenced(turn.sql())));
    }
    List<String> types = input.markerTypes();
    String request =
        metrics
            + section("Rules from the owners of this data", input.guidance().stream())
            + section(
                "Approved queries for similar questions",
                input.examples().stream()
                    .map(example -> example.question() + "\n" + fenced(example.sql())))
            + "Today is :today, which is "
            + UserCalendar.of(call).today()
            + ".\n\n"
            + section(
                "Periods; bound each with its markers",
                IntStream.range(0, input.periods().size())
                    .mapToObj(i -> bounds(input.periods().get(i), i)))
            + section("Stored values that the question may mean", values.stream())
            + section(
                "Bound values; use each marker, unquoted",
                IntStream.range(0, types.size())
                    .mapToObj(i -> ":p" + (i + 1) + " is " + types.get(i)))
            + section(
                "Your query replaces this one. Keep its meaning, and its column names unless they name a date. It may be from an earlier day, so work out its dates and counts of days anew",
                Stream.of(input.replacedSql())
                    .filter(sql -> !sql.isEmpty())
                    .map(PromptTemplate::fenced))
            + section(
                "Return these columns, named so and in this order",
                input.keepColumns().stream().map(writer::name))
            + (input.history().isEmpty() ? "" : advice("history") + "\n\n")
            + "Question: "
            + input.question();
    messages.add(Message.user(request));
    return new Prompt(messages, selection.tables(), "");
  }

  private static String advice(String topic) {
    String label = topic.toLowerCase(Locale.ROOT) + ": ";
    return ADVICE.stream()
        .filter(line -> line.startsWith(label))
        .map(line -> "- " + line.substring(label.length()))
        .collect(joining("\n"));
  }

  private static String bounds(Period period, int index) {
    String number = index == 0 ? "" : Integer.toString(index + 1);
    return "%1$s: >= :start%2$s AND < :end%2$s, where :start%2$s is %3$s and :end%2$s is %4$s"
        .formatted(PromptQuoting.comment(period.phrase()), number, period.start(), period.end());
  }

  private static String section(String title, Stream<String> items) {
    String list = list(items);
    return list.isEmpty() ? "" : title + ":\n" + list + "\n";
  }

  private static String list(Stream<String> items) {
    return items.map(item -> "- " + item + "\n").collect(joining());
  }
}
