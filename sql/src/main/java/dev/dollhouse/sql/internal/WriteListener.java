package dev.dollhouse.sql.internal;

import org.jspecify.annotations.Nullable;

/** Adds purges of its own to every watched write. */
public interface WriteListener {
  /**
   * Hears of a change on the thread that made it. Returns what to do after its commit, if anything.
   */
  @Nullable Purger wrote(TableWrite write);

  /** Runs once for each cache. */
  interface Purger {
    void addTo(PurgeSet purges);
  }

  static void register(WriteListener listener) {
    Listeners.OF_WRITES.add(listener);
  }

  static void unregister(WriteListener listener) {
    Listeners.OF_WRITES.remove(listener);
  }
}
