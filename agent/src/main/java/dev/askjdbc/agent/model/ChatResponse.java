package dev.askjdbc.agent.model;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.askjdbc.agent.call.Usage;
import dev.askjdbc.agent.model.ModelError.Stage;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An endpoint's response to a prompt. It gives out its text only if nothing was cut short.
 *
 * @param limit the most tokens that the request allowed the reply, or 0 if it set no limit
 */
record ChatResponse(Endpoint endpoint, List<Message> prompt, long limit, JsonNode body) {
  /**
   * The finish reasons that mean a natural end. Half a query is often valid SQL with another
   * meaning, so any other reason, or none, is a failure.
   */
  private static final Set<String> COMPLETE =
      Set.of("stop", "eos", "eos_token", "end_turn", "stop_sequence");

  private static final Pattern OUT_OF_TOKENS = Pattern.compile("length|max_\\w*tokens|context");
  private static final Pattern FILTERED =
      Pattern.compile("filter|safety|guardrail|recitation|refusal|prohibited|blocklist|spii");
  private static final Pattern BROKEN_OFF = Pattern.compile("error|abort|malformed|incomplete");
  private static final Pattern WORD = Pattern.compile("\\p{L}+|\\p{N}+");

  /** Ollama keeps at least this much. A lower count is one that leaves out cached tokens. */
  private static final int SMALLEST_CONTEXT = 1024;

  /** Ollama keeps up to this many tokens from the start of a prompt, beside half the context. */
  private static final int KEPT_FROM_START = 8;

  /** Shorter keys are placeholders such as "none", which honest SQL may contain. */
  private static final int SHORTEST_REAL_KEY = 10;

  /** What the model wrote, less its thinking. */
  String completeText() {
    if (!COMPLETE.contains(finishReason()) || !message().path("refusal").asText("").isEmpty()) {
      throw error(whyIncomplete());
    }
    if (promptWasCut()) {
      throw error(
          "read only %d tokens of a longer prompt, so its reply was not used. Give the model a larger context (OLLAMA_CONTEXT_LENGTH for Ollama), or lower ask.promptBudget."
              .formatted(count("prompt_tokens")));
    }
    String text = text();
    String key = endpoint.key().reveal();
    if (key.length() >= SHORTEST_REAL_KEY && text.contains(key)) {
      throw error("put the key in its reply. Check ask.model.url.");
    }
    return Thinking.removedFrom(text);
  }

  boolean ranOutOfTokens() {
    return OUT_OF_TOKENS.matcher(finishReason()).find();
  }

  /** Estimated if the endpoint reports none, so that it cannot slip past the budgets. */
  Usage usage() {
    long read = count("prompt_tokens");
    // Some endpoints charge for thinking but count it in the total alone.
    long written = Math.max(count("completion_tokens"), count("total_tokens") - read);
    return read + written > 0
        ? new Usage(1, read, written)
        : new Usage(
            1, Message.tokensIn(prompt), Message.tokensIn(List.of(Message.assistant(text()))));
  }

  private String whyIncomplete() {
    String reason = finishReason();
    if (ranOutOfTokens()) {
      return "cut off the reply at a token limit, so it was not used. Raise ask.model.maxTokens or the model's context, or ask something simpler.";
    }
    if (FILTERED.matcher(reason).find() || COMPLETE.contains(reason)) {
      return "filtered the reply or declined to answer. Reword the question.";
    }
    return "did not report the reply as complete (finish_reason: %s), so it was not used. Try again."
        .formatted(reason.isEmpty() ? "missing" : endpoint.address().quote(reason));
  }

  /**
   * Ollama drops part of a long prompt, and only its token count shows it. The count is then below
   * the number of words, each of which takes a token. Or it is below the estimate, and is either
   * the round size of the context or just over half of that.
   */
  private boolean promptWasCut() {
    long read = count("prompt_tokens");
    if (read < SMALLEST_CONTEXT) {
      return false;
    }
    long cached =
        count("prompt_tokens_details/cached_tokens")
            + count("cache_read_input_tokens")
            + count("cache_creation_input_tokens");
    long words = prompt.stream().flatMap(turn -> WORD.matcher(turn.text()).results()).count();
    long pastRound = read % SMALLEST_CONTEXT;
    double share = pastRound == 0 ? 1 : pastRound <= KEPT_FROM_START ? 0.75 : 0;
    long expected = Math.round(Message.tokensIn(prompt) * share);

    return read + cached < Math.max(words, expected) * 0.9;
  }

  /** Mistral sends a list of parts, of which some are thinking. */
  private String text() {
    JsonNode content = message().path("content");
    Stream<JsonNode> parts =
        content.isArray()
            ? content
                .valueStream()
                .filter(part -> part.path("type").asText().equals("text"))
                .map(part -> part.path("text"))
            : Stream.of(content);
    return parts.map(part -> part.asText("")).collect(joining());
  }

  /**
   * Some gateways say "stop" whatever happened. The truth then shows in a reply that used exactly
   * its limit, or in the provider's own reason, which OpenRouter passes on.
   */
  private String finishReason() {
    if (limit > 0 && count("completion_tokens") == limit) {
      return "length";
    }
    String providers = reasonIn("native_finish_reason");
    return Stream.of(OUT_OF_TOKENS, FILTERED, BROKEN_OFF)
            .anyMatch(bad -> bad.matcher(providers).find())
        ? providers
        : reasonIn("finish_reason");
  }

  private String reasonIn(String field) {
    return choice().path(field).asText("").toLowerCase(Locale.ROOT);
  }

  private JsonNode message() {
    return choice().path("message");
  }

  private JsonNode choice() {
    return body.at("/choices/0");
  }

  private long count(String field) {
    return Math.max(0, body.at("/usage/" + field).asInt());
  }

  private ModelError error(String what) {
    return ModelError.lasting(Stage.REPLY, endpoint, what);
  }
}
