package dev.dollhouse.purge;

import java.util.Collection;

/** This node's view of the purge log, which answers without a round trip. */
public final class Follower {
  private final Journal journal;
  private volatile PurgeLog copy = new PurgeLog();

  public Follower(Journal journal) {
    this.journal = journal;
    catchUp();
  }

  /** Returns the highest position up to which this node has applied everything. */
  public Position position() {
    return copy.head();
  }

  /** Adds purges to the log. They hold on this node when the call returns. */
  public void purge(Collection<Purge> purges) {
    journal.append(purges);
    catchUp();
  }

  /** Tells whether an entry is still valid. Usually one comparison. */
  public boolean holds(Stamp stamp) {
    PurgeLog log = copy;
    Position head = log.head();
    long cleanUpTo = stamp.cleanUpTo;
    if (stamp.position().generation() != head.generation()) {
      return false;
    } else if (cleanUpTo >= head.sequence()) {
      return true;
    } else if (log.purged(stamp.tags(), cleanUpTo)) {
      return false;
    }
    stamp.cleanUpTo = head.sequence();
    return true;
  }

  private synchronized void catchUp() {
    Journal.Slice slice = journal.since(copy.head());
    long generation = slice.head().generation();
    PurgeLog log = generation == copy.head().generation() ? copy : new PurgeLog(generation);
    log.apply(slice);
    copy = log;
  }
}
