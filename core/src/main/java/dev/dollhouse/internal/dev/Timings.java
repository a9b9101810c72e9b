package dev.dollhouse.internal.dev;

import com.google.common.collect.EvictingQueue;
import java.util.Queue;

/** The latest few times that something took, in nanoseconds. */
final class Timings {
  private final Queue<Long> latest = EvictingQueue.create(15);
  private long best = Long.MAX_VALUE;

  void add(long nanos) {
    latest.add(nanos);
    best = Math.min(best, nanos);
  }

  int count() {
    return latest.size();
  }

  /** Returns the least of all, which a slow spell cannot raise. */
  long best() {
    return best;
  }

  long median() {
    return latest.stream().sorted().skip(latest.size() / 2).findFirst().orElse(0L);
  }
}
