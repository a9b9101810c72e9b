package dev.dollhouse.internal.cdn;

import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Purges that wait for their time to be sent to a CDN, in the order of the log. Not thread-safe.
 */
final class PurgeQueue {
  private static final int MAX_PURGES = Heap.fit(20_000);

  private final Deque<Batch> batches = new ArrayDeque<>();

  /**
   * Purges that are due at the same time.
   *
   * @param end the log's position after the last of them
   */
  record Batch(Set<Purge> purges, Position end, long dueAt) {}

  void add(Collection<Purge> purges, Position end, long dueAt) {
    batches.add(new Batch(new LinkedHashSet<>(purges), end, dueAt));
  }

  /**
   * Merges the batches that are due into one, and returns it, or null if none is due. It stays
   * first in the queue.
   */
  @Nullable Batch due(long now) {
    if (!isDue(now)) {
      return null;
    }
    Batch joined = batches.remove();
    while (isDue(now)) {
      Batch next = batches.remove();
      joined.purges.addAll(next.purges);
      joined = new Batch(joined.purges, next.end, joined.dueAt);
    }
    while (joined.purges.size() > MAX_PURGES) {
      List<Purge> wider = joined.purges.stream().map(Purge::widened).toList();
      joined.purges.clear();
      joined.purges.addAll(wider);
    }
    batches.addFirst(joined);
    return joined;
  }

  private boolean isDue(long now) {
    return dueAt() <= now;
  }

  /** Returns when the first batch is due, or {@code Long.MAX_VALUE} if there is none. */
  long dueAt() {
    return batches.isEmpty() ? Long.MAX_VALUE : batches.element().dueAt;
  }

  void removeFirst() {
    batches.remove();
  }

  void clear() {
    batches.clear();
  }
}
