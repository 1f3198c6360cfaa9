package dev.askjdbc.agent.draft.context;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.askjdbc.agent.call.settings.Technique;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.agent.meaning.knowledge.Example;
import dev.askjdbc.agent.plan.conversation.Turn;
import dev.askjdbc.guard.schema.Table;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a question says about the schema, found without a model.
 *
 * @param ranked every table, likeliest first
 * @param required the tables that were asked for, or that the last answer or an example read
 * @param wanted those of the required that a definition or the model asked for by name
 */
public record Clues(
    List<QuestionWord> mentions,
    List<ValueMatch> matches,
    List<Table> ranked,
    List<Table> required,
    List<Table> wanted) {
  /** Values are read only from the likeliest tables, so a large schema is never profiled whole. */
  private static final int MOST_PROFILED = 24;

  /** Only if tables are to be chosen is it worth calling an embedding endpoint. */
  public static Clues gather(PromptInput input, boolean choosing, PromptSources sources) {
    Catalog catalog = sources.catalog();
    TableIndex index = TableIndex.of(catalog);
    String text = conversation(input);
    List<QuestionWord> mentions = QuestionWord.in(text, index.lexicon());
    Ranking ranking = new Ranking(catalog.schema(), index, sources.graph());
    ranking.addWords(mentions);
    if (choosing) {
      ranking.addSimilarities(Similarities.to(text, catalog, sources.call()));
    }
    List<Table> byWords = ranking.tables();
    List<Table> profiled =
        byWords.stream().limit(sources.uses(Technique.VALUES) ? MOST_PROFILED : 0).toList();
    List<ValueMatch> matches =
        ValueMatcher.match(
            input.question(), profiled, sources.values(), index.lexicon(), sources.call());
    ranking.addValues(matches);
    List<Table> ranked = matches.isEmpty() ? byWords : ranking.tables();
    List<String> wanted = input.wantedTables();
    return new Clues(
        mentions,
        matches,
        ranked,
        named(Stream.concat(wanted.stream(), tablesRead(input, catalog)), ranked),
        named(wanted.stream(), ranked));
  }

  /** The question comes first, so that a cap on words drops history. Periods name no table. */
  private static String conversation(PromptInput input) {
    String question = input.question().replaceAll(":p\\d+", " ");
    for (Period period : input.periods()) {
      question = period.relative() ? question.replace(period.phrase(), " ") : question;
    }
    return question
        + input.history().stream().map(turn -> " | " + turn.question()).collect(joining());
  }

  /** The tables that earlier turns, examples and the replaced query read. */
  private static Stream<String> tablesRead(PromptInput input, Catalog catalog) {
    return Stream.of(
            input.history().stream().map(Turn::sql),
            input.examples().stream().map(Example::sql),
            Stream.of(input.replacedSql()))
        .flatMap(queries -> queries)
        .filter(sql -> !sql.isEmpty())
        .flatMap(sql -> catalog.guard().sketch(sql).stream())
        .flatMap(shape -> shape.tables().stream())
        .map(table -> table.name().toString());
  }

  private static List<Table> named(Stream<String> spellings, List<Table> tables) {
    Set<String> names =
        spellings
            .map(name -> name.replaceAll("[\"`]", "").toLowerCase(Locale.ROOT))
            .collect(toSet());
    return names.isEmpty()
        ? List.of()
        : tables.stream()
            .filter(
                table ->
                    Stream.of(table.name().name(), table.name().toString())
                        .anyMatch(name -> names.contains(name.toLowerCase(Locale.ROOT))))
            .toList();
  }
}
