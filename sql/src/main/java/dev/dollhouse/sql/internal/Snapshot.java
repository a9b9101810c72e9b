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
  /** That of this thread's JTA transaction. The manager may end it on another thread. */
  private static final ThreadLocal<AtomicReference<@Nullable Snapshot>> OF_JTA =
      new ThreadLocal<>();

  private final Engine engine;
  private final Stamp start;
  private final boolean takenInRequest = RequestState.current() != null;

  Snapshot(Engine engine) {
    this.engine = engine;
    this.start = engine.stampOf(null);
  }

  /** Returns the one that all connections of this thread's JTA transaction share, or else null. */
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

  /** Tells whether a request began before it, whose entries any later purge removes anyway. */
  boolean isTakenInRequest() {
    return takenInRequest;
  }

  /** Tells whether a write since then may have changed what a query with some tags gives. */
  boolean isOutdatedFor(Collection<String> tags) {
    var stamp = new Stamp(start.position(), tags, start.began());
    engine.usage().add(stamp);
    return !engine.replica().holds(stamp, Stamp.LONG_AGO);
  }
}
