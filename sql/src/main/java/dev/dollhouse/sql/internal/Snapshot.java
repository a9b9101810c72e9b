package dev.dollhouse.sql.internal;

import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.purge.Stamp;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Where the purge log stood when a transaction began. Under REPEATABLE READ, which is MySQL's
 * default, all its queries see the data of that moment, however late they run.
 */
final class Snapshot {
  /**
   * The snapshot of this thread's JTA transaction. It is in an atomic reference, since the manager
   * may end the transaction on another thread.
   */
  private static final ThreadLocal<AtomicReference<@Nullable Snapshot>> OF_JTA =
      new ThreadLocal<>();

  private final Engine engine;
  private final Stamp start;
  private final boolean takenInRequest = RequestState.current() != null;

  Snapshot(Engine engine) {
    this.engine = engine;
    this.start = engine.stampOf(null);
  }

  /**
   * Returns the snapshot that all connections of this thread's JTA transaction share, or null
   * outside such a transaction.
   */
  static @Nullable Snapshot ofJtaTransaction(Watch watch, Engine engine) {
    AtomicReference<@Nullable Snapshot> held = OF_JTA.get();
    Snapshot found = held == null ? null : held.get();
    if (found != null && found.engine == engine) {
      return found;
    } else if (!ManagedTransactions.isInJta()) {
      return null;
    }
    var first = new Snapshot(engine);
    var untilEnd = new AtomicReference<@Nullable Snapshot>(first);
    if (watch.onManagedEnd(committed -> untilEnd.set(null))) {
      OF_JTA.set(untilEnd);
    }
    return first;
  }

  /**
   * Tells whether the snapshot was taken during a request. That request's entries are checked
   * against every purge since its start, which covers the snapshot too.
   */
  boolean isTakenInRequest() {
    return takenInRequest;
  }

  /** Tells whether any of a query's tags has been purged since the snapshot was taken. */
  boolean isOutdatedFor(Collection<String> tags) {
    var stamp = new Stamp(start.position(), tags, start.began());
    engine.usage().add(stamp);
    return !engine.replica().holds(stamp, Stamp.LONG_AGO);
  }
}
