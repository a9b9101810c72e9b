package dev.dollhouse.internal.purge;

import java.util.Collection;
import java.util.List;

/**
 * What decides whether an entry has been purged: its tags, and the log's position when its request
 * began.
 */
public final class Stamp {
  /** The {@link #began} of an entry from another node, whose ticks mean nothing on this one. */
  public static final long LONG_AGO = Long.MIN_VALUE;

  private final Position position;
  private final List<String> tags;
  private final long began;

  /**
   * The log has been checked up to this sequence, and no purge matched. A race between threads only
   * repeats a check.
   */
  volatile long cleanUpTo;

  /**
   * Creates a stamp.
   *
   * @param began the {@link PurgeLogReplica#tick} at which the oldest request that contributed to
   *     the entry began
   */
  public Stamp(Position position, Collection<String> tags, long began) {
    this.position = position;
    this.tags = List.copyOf(tags);
    this.began = began;
    this.cleanUpTo = position.sequence();
  }

  public Position position() {
    return position;
  }

  public List<String> tags() {
    return tags;
  }

  public long began() {
    return began;
  }
}
