package dev.dollhouse.purge;

import java.util.Collection;
import java.util.SortedMap;

/** The one ordered log of purges that all nodes share. */
public interface Journal {
  /** Adds the purges, each at a position after all earlier ones. */
  void append(Collection<Purge> purges);

  /** Returns what follows a position, or the whole log if that is of another generation. */
  Slice since(Position position);

  /**
   * A run of the log.
   *
   * @param head the log's last position
   * @param purges by sequence; a purge that was repeated appears only at its last position
   */
  record Slice(Position head, SortedMap<Long, Purge> purges) {}
}
