package dev.dollhouse.hibernate;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.sql.internal.PurgeSet;
import dev.dollhouse.sql.internal.WriteListener;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The purges for the entities that one session's transaction has written. Normally the SQL watch
 * sends them with its own when the connection commits. Any that are left are sent in {@link
 * #afterCompletion}.
 */
final class Commit implements Synchronization, WriteListener.Purger {
  private final Mapping mapping;
  private final boolean isJta;
  private final Map<Engine, PurgeBatch> batches = new ConcurrentHashMap<>();
  private volatile boolean attempted;
  private volatile boolean ended;

  Commit(Mapping mapping, boolean isJta) {
    this.isJta = isJta;
    this.mapping = mapping;
  }

  PurgeBatch batchFor(Engine engine) {
    return batches.computeIfAbsent(engine, unused -> new PurgeBatch(engine, mapping));
  }

  boolean hasEnded() {
    return ended;
  }

  /**
   * Hands the purges to the SQL watch, but only once Hibernate has begun to commit. The watch also
   * calls this after a statement that merely may have committed, such as a procedure call.
   */
  @Override
  public void addTo(PurgeSet purges) {
    PurgeBatch batch = attempted && !isJta ? batches.remove(purges.engine()) : null;
    if (batch != null) {
      batch.addTo(purges);
    }
  }

  @Override
  public void beforeCompletion() {
    attempted = true;
  }

  /**
   * Sends the remaining purges if the transaction may have committed. Hibernate can report a
   * rollback as an unknown outcome, so that counts as a commit only if one was attempted.
   */
  @Override
  public void afterCompletion(int status) {
    ended = true;
    if (status == Status.STATUS_COMMITTED || (attempted && status != Status.STATUS_ROLLEDBACK)) {
      batches.forEach(Commit::send);
    }
    batches.clear();
  }

  /** Sends a batch, and tells whether the store accepted it. */
  @CanIgnoreReturnValue
  static boolean send(Engine engine, PurgeBatch batch) {
    var purges = new PurgeSet(engine);
    batch.addTo(purges);
    return purges.purge();
  }
}
