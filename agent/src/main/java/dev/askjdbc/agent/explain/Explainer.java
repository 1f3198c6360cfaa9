package dev.askjdbc.agent.explain;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.call.Usage;
import dev.askjdbc.agent.call.text.Json;
import dev.askjdbc.agent.plan.Finding;
import dev.askjdbc.agent.plan.Result;
import dev.askjdbc.agent.plan.audit.AuditLog;
import dev.askjdbc.guard.shape.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Writes the explanation columns from the SQL and the rows. */
public final class Explainer {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Spent(
      int calls, long promptTokens, long replyTokens, long millis, @Nullable Double cost) {}

  private Explainer() {}

  /**
   * Explains a result.
   *
   * @param method how the query works, from {@link MethodText}
   * @param whole whether its rows are the answer; if not, nothing is said of them
   * @param context notes on what the question was taken to mean, and on how it was run
   */
  public static Explanation explain(
      Result result, String method, boolean whole, List<String> context, Call call) {
    Shape shape = result.query().shape();
    OutputColumns outputs = new OutputColumns(shape);
    Layout layout = Layout.of(result.rows().columns(), outputs);
    Summary summary =
        whole
            ? new ModelSentence(result, layout, outputs)
                .filled()
                .orElseGet(() -> Summarizer.of(result.rows(), layout, outputs))
            : Summary.NONE;
    return new Explanation(
        result.question().id(),
        result.understood(),
        whole ? doubt(result) + summary.text() : "",
        method,
        result.query().sql(),
        List.of(),
        result.plan().status(),
        notes(result, context),
        whole ? Json.write(summary.evidence()) : "",
        whole ? Chart.suggest(layout, result.rows()).map(Json::write).orElse("") : "",
        usage(call));
  }

  /** The opening of a flagged answer's summary, since many readers see no other column. */
  public static String doubt(Result result) {
    return result.plan().flags().stream()
        .min(Comparator.comparing(Finding::kind))
        .map(gravest -> "This may be wrong. " + gravest.message() + " As it stands: ")
        .orElse("");
  }

  /** A result's findings, its own notes, and then those of its context. */
  public static List<String> notes(Result result, List<String> context) {
    List<String> notes = new ArrayList<>();
    result.plan().findings().stream().map(Finding::message).distinct().forEach(notes::add);
    notes.addAll(result.plan().notes());
    notes.addAll(context);
    return notes;
  }

  /** What the call has spent so far, for {@code ask_usage}. */
  public static String usage(Call call) {
    Usage usage = call.usage();
    OptionalDouble cost = AuditLog.of(call).cost(usage);
    return Json.write(
        new Spent(
            usage.calls(),
            usage.promptTokens(),
            usage.replyTokens(),
            call.steps().stream().mapToLong(Step::millis).sum(),
            cost.isPresent() ? cost.getAsDouble() : null));
  }
}
