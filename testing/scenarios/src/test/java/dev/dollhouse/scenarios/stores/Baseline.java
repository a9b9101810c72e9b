package dev.dollhouse.scenarios.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Await;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Checks that a failing store adds at most 500 ms to a request. It keeps asking a node without a
 * cache for a page, and takes any delay of those requests for a pause of the machine, which does
 * not count against a request that ran at the same time.
 */
final class Baseline implements AutoCloseable {
  private static final Duration PROMISE = Duration.ofMillis(500);
  private static final Duration PAUSE = Duration.ofMillis(10);
  private static final Duration USUAL_ROUND = Duration.ofMillis(25);

  private final Queue<Span> pauses = new ConcurrentLinkedQueue<>();
  private final Repeater control;
  private volatile long lastRound;

  private record Span(long start, long end) {
    long overlap(Span other) {
      return Math.max(0, Math.min(end, other.end) - Math.max(start, other.start));
    }
  }

  Baseline(Node uncached) {
    uncached.showsFiftyBlocks("control", "1h");
    lastRound = System.nanoTime();
    control = new Repeater(PAUSE, () -> round(uncached));
  }

  private void round(Node uncached) {
    uncached.showsFiftyBlocks("control", "1h");
    long now = System.nanoTime();
    if (now - lastRound > USUAL_ROUND.toNanos()) {
      pauses.add(new Span(lastRound + USUAL_ROUND.toNanos(), now));
    }
    lastRound = now;
  }

  /** Makes a request, and fails if it takes too long. */
  void assertPrompt(Runnable request) {
    long start = System.nanoTime();
    request.run();
    var span = new Span(start, System.nanoTime());
    Duration taken = Duration.ofNanos(span.end - start);
    if (taken.compareTo(PROMISE) > 0) {
      Await.until("the control request has ended", () -> lastRound - span.end > 0);
      assertThat(taken.minusNanos(pauses.stream().mapToLong(span::overlap).sum()))
          .as("time of a request, less the machine's pauses")
          .isLessThan(PROMISE.plus(USUAL_ROUND));
    }
  }

  @Override
  public void close() {
    control.close();
  }
}
