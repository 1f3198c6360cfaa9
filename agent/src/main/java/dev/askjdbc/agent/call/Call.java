package dev.askjdbc.agent.call;

import dev.askjdbc.agent.call.settings.Setting;
import dev.askjdbc.agent.call.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One execution of one statement. Only its deadline and {@link #starved} are shared with other
 * threads.
 */
public final class Call {
  private final AskRuntime runtime;
  private final Settings settings;
  private final Deadline deadline;
  private final Caller caller;
  private final Consumer<Step> listener;
  private final int fetchSize;
  private final Map<Object, Object> attachments = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private final long startNanos = System.nanoTime();
  private final CompletableFuture<Boolean> starved = new CompletableFuture<>();
  private long lastStepNanos = startNanos;
  private LongWaits longWaits = LongWaits.KEEP_CONNECTION;

  /**
   * Begins a call.
   *
   * @param settings the connection's, with the statement's options applied
   * @param endUser whom a service is asking for; empty if it has not said
   * @param listener told of each step as it ends
   */
  public Call(
      AskRuntime runtime,
      Settings settings,
      Deadline deadline,
      String endUser,
      Consumer<Step> listener) {
    this(runtime, settings, deadline, Caller.of(endUser), listener, 0);
  }

  /** Begins a call for a statement that has a {@linkplain #fetchSize fetch size}. */
  public Call(
      AskRuntime runtime,
      Settings settings,
      Deadline deadline,
      Caller caller,
      Consumer<Step> listener,
      int fetchSize) {
    this.fetchSize = fetchSize;
    this.runtime = runtime;
    this.settings = settings;
    this.deadline = deadline;
    this.caller = caller;
    this.listener = listener;
  }

  public Settings settings() {
    return settings;
  }

  public <T> T get(Setting<T> setting) {
    return settings.get(setting);
  }

  /** A cache, pool or thread that this call shares with others. */
  public <T> T shared(AskRuntime.Part<T> part) {
    return runtime.get(part);
  }

  /** What a longer-lived object keeps about this call alone. It is made on first use. */
  @SuppressWarnings("unchecked") // Each keeper always attaches the same type.
  public <T> T attachment(Object keeper, Supplier<T> make) {
    return (T) attachments.computeIfAbsent(keeper, absent -> make.get());
  }

  /** The most rows that the caller wants fetched at a time, or 0 if they have not said. */
  public int fetchSize() {
    return fetchSize;
  }

  public AskRuntime runtime() {
    return runtime;
  }

  public Deadline deadline() {
    return deadline;
  }

  public LongWaits longWaits() {
    return longWaits;
  }

  public void onLongWaits(LongWaits handler) {
    longWaits = handler;
  }

  /** Completes if this call gave its connection back, and its pool is slow to lend another. */
  public CompletableFuture<Boolean> starved() {
    return starved;
  }

  public String endUser() {
    return caller.endUser();
  }

  public Caller caller() {
    return caller;
  }

  public void step(Step.Kind kind, String detail) {
    step(kind, detail, "");
  }

  public void step(Step.Kind kind, String detail, String sql) {
    step(kind, detail, sql, Usage.NONE);
  }

  public void step(Step.Kind kind, String detail, String sql, Usage usage) {
    long now = System.nanoTime();
    Step step = new Step(kind, detail, sql, (now - lastStepNanos) / 1_000_000, usage);
    lastStepNanos = now;
    steps.add(step);
    listener.accept(step);
  }

  /** Since the call began, which may be longer than its steps: one that fails never ends. */
  public long millis() {
    return (System.nanoTime() - startNanos) / 1_000_000;
  }

  public List<Step> steps() {
    return List.copyOf(steps);
  }

  public Usage usage() {
    return steps.stream().map(Step::usage).reduce(Usage.NONE, Usage::plus);
  }
}
