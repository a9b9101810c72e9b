package dev.dollhouse.internal.purge;

import java.util.Collection;
import java.util.SortedMap;

/** The one ordered log of purges that all nodes share. */
public interface SharedPurgeLog {

  /**
   * Appends purges, and returns the purges after a known position. If that position is of another
   * generation, it returns the log from its start.
   *
   * <p>It throws if the store fails, and the purges may then have been appended all the same.
   */
  Slice exchange(Position known, Collection<Purge> adding);

  /**
   * A part of the log.
   *
   * @param head the last position of the whole log
   * @param purges by sequence. A purge that was repeated appears only at its last position.
   */
  record Slice(Position head, SortedMap<Long, Purge> purges) {
    /** Returns the position from which to read on. It is before the head if the log has more. */
    public Position end() {
      return purges.isEmpty() ? head : new Position(head.generation(), purges.lastKey());
    }
  }
}
