package dev.dollhouse.report;

import com.google.common.collect.EvictingQueue;
import java.util.Collections;
import java.util.Queue;

/** The latest few times that something took, in nanoseconds. */
final class Timings {
  private final Queue<Long> latest = EvictingQueue.create(15);

  void add(long nanos) {
    latest.add(nanos);
  }

  int count() {
    return latest.size();
  }

  long best() {
    return latest.isEmpty() ? 0 : Collections.min(latest);
  }

  long median() {
    return latest.stream().sorted().skip(latest.size() / 2).findFirst().orElse(0L);
  }
}
