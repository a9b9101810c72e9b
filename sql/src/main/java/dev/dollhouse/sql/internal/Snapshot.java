package dev.dollhouse.sql.internal;

import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.purge.Stamp;
import java.util.Collection;

/**
 * Where the purge log stood when a transaction began. Under REPEATABLE READ, which is MySQL's
 * default, all its queries see the data of that moment, however late they run.
 */
final class Snapshot {
  private final Engine engine;
  private final Stamp start;

  Snapshot(Engine engine) {
    this.engine = engine;
    this.start = engine.stampOf(null);
  }

  /** Tells whether a write since then may have changed what a query with some tags gives. */
  boolean isOutdatedFor(Collection<String> tags) {
    var stamp = new Stamp(start.position(), tags, start.began());
    engine.usage().add(stamp);
    return !engine.replica().holds(stamp, Stamp.LONG_AGO);
  }
}
