package dev.askjdbc.agent.draft.context;

import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.ContextSettings;
import dev.askjdbc.agent.call.settings.Technique;
import dev.askjdbc.agent.meaning.knowledge.Knowledge;
import dev.askjdbc.agent.meaning.knowledge.MetricListing;
import dev.askjdbc.guard.schema.Schema;
import dev.askjdbc.guard.shape.Origin;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows a capable model as much of the schema as the budget allows, and lets it choose. */
public final class CapableModelStyle implements PromptStyle {
  private static final int PROFILED_FIRST = 4;

  private final PromptSources sources;

  public CapableModelStyle(PromptSources sources) {
    this.sources = sources;
  }

  @Override
  public Prompt prompt(PromptInput input) {
    Schema schema = sources.schema();
    SchemaText writer = sources.writer();
    long allowed = sources.call().get(ContextSettings.PROMPT_BUDGET);
    String metrics = listing(input, false, allowed / 3).text();
    long budget = Math.max(allowed / 2, allowed - SchemaText.tokens(metrics));
    boolean limited = sources.uses(Technique.SELECTION);
    Optional<Selection> bare =
        limited
            ? Selection.bare(schema, writer, budget)
            : Optional.of(Selection.all(schema, writer, false));
    Clues clues = Clues.gather(input, bare.isEmpty(), sources);
    // The time for profiles may run out, so the likeliest tables have theirs first.
    clues.ranked().stream().limit(PROFILED_FIRST).forEach(sources.profiles()::profileIfQuick);
    Selection selection =
        bare.map(
                fits ->
                    Selection.all(schema, writer, true)
                        .within(limited ? budget : Long.MAX_VALUE)
                        .orElse(fits))
            .orElseGet(
                () -> Selection.ranked(sources.catalog(), clues, sources.graph(), writer, budget));
    List<ValueMatch> matches =
        clues.matches().stream()
            .filter(match -> selection.tables().contains(match.table()))
            .toList();
    sources.report(selection.tables(), "");
    return FullPrompt.write(
        input,
        selection,
        metrics,
        matches.stream()
            .map(
                match ->
                    "%s.%s = %s"
                        .formatted(
                            writer.name(match.table().name()),
                            writer.name(match.column().name()),
                            writer.literal(match.value())))
            .toList(),
        sources);
  }

  /** A prompt that shows the governed metrics and no table. */
  public Prompt onlyMetrics(PromptInput input) {
    MetricListing listing = listing(input, true, sources.call().get(ContextSettings.PROMPT_BUDGET));
    if (listing.text().isEmpty()) {
      throw Failure.UNANSWERABLE.because(
          "ask.scope is metrics, but no metric can be used. Check ask.semantics and ASK.METRICS.");
    }
    List<String> values =
        Clues.gather(input, false, sources).matches().stream()
            .flatMap(
                match ->
                    Stream.ofNullable(
                            listing.dimensions().get(new Origin(match.table(), match.column())))
                        .map(name -> name + " = " + sources.writer().literal(match.value())))
            .toList();
    sources.report(List.of(), ", and the governed metrics");
    return FullPrompt.write(
        input,
        new Selection(
            List.of(), "There is only the view ask.metrics. If it cannot answer, reply CANNOT."),
        listing.text(),
        values,
        sources);
  }

  private MetricListing listing(PromptInput input, boolean onlyMetrics, long budget) {
    String subject =
        input.question()
            + input.history().stream()
                .map(turn -> " | " + turn.question())
                .collect(Collectors.joining());
    return Knowledge.of(sources.catalog())
        .listing(subject, onlyMetrics, text -> SchemaText.tokens(text) <= budget);
  }

  @Override
  public Prompt baseline(PromptInput input) {
    return sources.baseline(input.question(), "");
  }
}
