package dev.dollhouse.hibernate;

import dev.dollhouse.internal.block.Engine;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes the purges of one transaction once it has committed. */
final class Commit implements Synchronization {
  private final Map<Engine, PurgeBatch> batches = new ConcurrentHashMap<>();
  private volatile boolean attempted;
  private volatile boolean ended;

  PurgeBatch batchFor(Engine engine) {
    return batches.computeIfAbsent(engine, PurgeBatch::new);
  }

  boolean hasEnded() {
    return ended;
  }

  @Override
  public void beforeCompletion() {
    attempted = true;
  }

  /**
   * Hibernate may report a rollback as an unknown outcome. Only after an attempt to commit can that
   * have been a commit.
   */
  @Override
  public void afterCompletion(int status) {
    ended = true;
    if (status == Status.STATUS_COMMITTED || (attempted && status != Status.STATUS_ROLLEDBACK)) {
      batches.values().forEach(PurgeBatch::purge);
    }
    batches.clear();
  }
}
