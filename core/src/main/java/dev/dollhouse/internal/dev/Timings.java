package dev.dollhouse.internal.dev;

import com.google.common.collect.EvictingQueue;
import java.util.Queue;

/** The latest few durations of a lookup or a render, in nanoseconds. */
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

  /** Returns the shortest duration ever added, which a busy machine cannot raise. */
  long best() {
    return best;
  }

  long median() {
    return latest.stream().sorted().skip(latest.size() / 2).findFirst().orElse(0L);
  }
}
