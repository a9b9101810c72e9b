package dev.dollhouse.scenarios.blocks;

import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.Page;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Requests that reach their view at the same moment. */
final class Crowd implements Controller {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final Set<Thread> inView = ConcurrentHashMap.newKeySet();
  private final CyclicBarrier start;

  Crowd(int size) {
    start = new CyclicBarrier(size);
  }

  /** Waits for the others at a barrier, and fails if they do not come. */
  static void meet(CyclicBarrier barrier) throws Exception {
    barrier.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }

  /** Makes each visit on a thread of its own, and returns the pages in order. */
  List<Page> visit(IntFunction<Page> visit) {
    List<CompletableFuture<Page>> pages =
        IntStream.range(0, start.getParties())
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> visit.apply(i), task -> new Thread(task).start()))
            .toList();
    return pages.stream().map(CompletableFuture::join).toList();
  }

  @Override
  public Map<String, ?> handle(HttpServletRequest request) throws Exception {
    meet(start);
    inView.add(Thread.currentThread());
    return Map.of();
  }

  /** Holds the calling render until every other request has gone as far as it can. */
  void awaitOthersWaiting() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (inView.size() < start.getParties()
        || !inView.stream().allMatch(Crowd::isWaitingOrSelf)) {
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException("The other requests never came to wait");
      }
      LockSupport.parkNanos(100_000);
    }
  }

  private static boolean isWaitingOrSelf(Thread thread) {
    Thread.State state = thread.getState();
    return thread.equals(Thread.currentThread())
        || state == Thread.State.WAITING
        || state == Thread.State.TIMED_WAITING;
  }
}
