package dev.dollhouse.sql.internal;

import org.jspecify.annotations.Nullable;

/** Adds purges of its own to every watched write. */
public interface WriteListener {
  /**
   * Called for each change, on the thread that made it. Returns the work to do after the commit, or
   * null.
   */
  @Nullable Purger wrote(TableWrite write);

  /** Adds purges after a commit. It is called once for each cache. */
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
