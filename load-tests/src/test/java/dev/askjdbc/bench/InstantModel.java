package dev.askjdbc.bench;

import com.sun.net.httpserver.HttpServer;
import dev.askjdbc.testing.ScriptedModel;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicReference;

/** An endpoint that throws the prompt away unparsed, so that a long one costs only its sender. */
final class InstantModel implements AutoCloseable {
  private final HttpServer server;
  private final AtomicReference<String> reply = new AtomicReference<>("");

  InstantModel() throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            ScriptedModel.Response.text(reply.getAndSet("")).send(exchange);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
  }

  String url() {
    return "http://localhost:" + server.getAddress().getPort() + "/v1";
  }

  /** Sets the next reply. A second call gets an empty one. */
  void reply(String text) {
    reply.set(text);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
