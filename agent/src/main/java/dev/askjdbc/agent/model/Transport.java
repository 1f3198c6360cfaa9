package dev.askjdbc.agent.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.http.Http;
import dev.askjdbc.agent.model.ModelError.Stage;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Exchanges JSON with an endpoint, and tries again after a passing fault, within one deadline. */
final class Transport {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MOST_BYTES = 8 << 20;
  private static final int MOST_TRIES = 3;
  private static final long FIRST_PAUSE_MILLIS = 200;

  private final Endpoint endpoint;
  private final EndpointThrottle throttle;
  private final Call call;
  private final Deadline deadline;

  Transport(Endpoint endpoint, Call call, Deadline deadline) {
    this.endpoint = endpoint;
    this.throttle = EndpointThrottle.of(endpoint, call);
    this.call = call;
    this.deadline = deadline;
  }

  static ObjectNode object() {
    return JSON.createObjectNode();
  }

  /** The start of a request. A server with only one model needs no name. */
  static ObjectNode requestFor(String model) {
    return model.isEmpty() ? object() : object().put("model", model);
  }

  /** A missing node if the text is not JSON. */
  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  JsonNode post(ObjectNode request, String required) {
    return send(endpoint.address().post(request.toString()), required);
  }

  /** Returns the response's body, which has an object or array at the pointer {@code required}. */
  JsonNode send(HttpRequest request, String required) {
    call.longWaits().begin();
    for (int tries = 1; ; tries++) {
      try {
        return throttle.pass(deadline, () -> sendOnce(request, required));
      } catch (ModelError error) {
        Duration asked = error.retryAfter().orElseThrow(() -> error);
        long millis = FIRST_PAUSE_MILLIS << (tries - 1);
        Duration ours = Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis, 2 * millis));
        Duration pause = asked.compareTo(ours) > 0 ? asked : ours;
        if (tries == MOST_TRIES || pause.compareTo(deadline.remaining()) >= 0) {
          throw error;
        }
        deadline.sleep(pause);
      }
    }
  }

  private JsonNode sendOnce(HttpRequest request, String required) {
    try {
      HttpResponse<String> response = Http.send(request, MOST_BYTES, deadline);
      // There is no body when a proxy refuses to open a tunnel.
      String text = requireNonNullElse(response.body(), "");
      JsonNode body = parse(text);
      ErrorResponse error =
          new ErrorResponse(response.statusCode(), response.headers(), text, body);
      if (error.isError()) {
        throw error.toModelError(endpoint);
      }
      if (!body.at(required).isContainerNode()) {
        String other = body.isObject() ? "JSON of another shape" : "something other than JSON";
        throw ModelError.lasting(
            Stage.REPLY,
            endpoint,
            "sent %s in place of a model's reply. Check %s.url, and whether a proxy wants you to sign in."
                .formatted(error.isWebPage() ? "a web page (HTML)" : other, endpoint.group()));
      }
      return body;
    } catch (IOException e) {
      throw ModelError.of(endpoint, e);
    }
  }
}
