package dev.dollhouse.scenarios.stores;

import dev.dollhouse.PurgeStatus;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The application's rows, each with a version, and the oldest version that a node may still show. A
 * purge holds on its own node once the call returns, and on every node a second after the store has
 * accepted it. One thread edits; any may read.
 */
final class Ledger {
  private static final Duration BOUND = Duration.ofSeconds(1);

  private final Map<String, Integer> versions = new ConcurrentHashMap<>();
  private final Queue<Edit> edits = new ConcurrentLinkedQueue<>();

  private record Edit(Node node, String id, int version, AtomicReference<Long> acceptedAt) {
    boolean binds(Node reader, long now) {
      Long accepted = acceptedAt.get();
      return reader.equals(node) || (accepted != null && now - accepted > BOUND.toNanos());
    }
  }

  int version(String id) {
    return versions.getOrDefault(id, 0);
  }

  int edits() {
    return edits.size();
  }

  /** Changes a row, and purges it on a node. */
  void edit(Node node, String id) {
    int version = versions.merge(id, 1, Integer::sum);
    PurgeStatus status = node.cache().invalidate(id);
    edits.add(new Edit(node, id, version, new AtomicReference<>()));
    if (status == PurgeStatus.ACCEPTED) {
      // A node sends its purges in order, so those that were pending are in as well.
      long now = System.nanoTime();
      edits.stream()
          .filter(edit -> edit.node.equals(node))
          .forEach(edit -> edit.acceptedAt.compareAndSet(null, now));
    }
  }

  /** Returns the oldest version that a request may show if it begins after this call. */
  int oldestAllowed(Node reader, String id) {
    long now = System.nanoTime();
    return edits.stream()
        .filter(edit -> edit.id.equals(id) && edit.binds(reader, now))
        .mapToInt(Edit::version)
        .max()
        .orElse(0);
  }
}
