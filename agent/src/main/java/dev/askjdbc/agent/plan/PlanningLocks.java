package dev.askjdbc.agent.plan;

import dev.askjdbc.agent.call.AskRuntime;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.plan.store.Store;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;

/** Lets concurrent askers of one question share one planning run. */
public final class PlanningLocks {
  /** It holds an entry only while a thread is planning. */
  private static final AskRuntime.Part<Map<Object, Run>> UNDER_WAY =
      AskRuntime.part(runtime -> new ConcurrentHashMap<>());

  /**
   * A planning run.
   *
   * @param ended true if it was carried through
   * @param starved completes if the planner has long been waiting for a pooled connection
   */
  private record Run(CompletableFuture<Boolean> ended, CompletableFuture<Boolean> starved) {}

  private PlanningLocks() {}

  /**
   * Waits until nobody else is planning under this key, and returns the action that releases it. If
   * the run that it waited for was carried through, the caller goes ahead without the lock: there
   * is a plan now, or else a failure that queueing up would only repeat. So does a caller who has
   * to keep their connection, once the planner is starved of one: each could wait for the other.
   */
  public static Runnable acquire(String planKey, Call call) {
    Map<Object, Run> underWay = call.shared(UNDER_WAY);
    Object key = List.of(Store.of(call), planKey);
    Run mine = new Run(new CompletableFuture<>(), call.starved());
    while (true) {
      Run other = underWay.putIfAbsent(key, mine);
      if (other == null) {
        return () -> {
          underWay.remove(key, mine);
          mine.ended().complete(!call.deadline().isOver());
        };
      }
      if (awaitEnd(other, call)) {
        return () -> {};
      }
    }
  }

  private static boolean awaitEnd(Run other, Call call) {
    CompletableFuture<Boolean> over =
        call.longWaits().begin()
            ? other.ended()
            : other.ended().applyToEither(other.starved(), goAhead -> goAhead);
    try {
      boolean goAhead = call.deadline().await(over);
      call.longWaits().end();
      return goAhead;
    } catch (ExecutionException e) {
      throw new IllegalStateException("A lock is always released normally", e);
    }
  }
}
