package dev.dollhouse.internal.purge;

import java.util.Collection;
import java.util.List;

/** What decides whether an entry has been purged: its tags, and where its request began. */
public final class Stamp {
  /** The start of a request on another node, whose clock says nothing here. */
  public static final long LONG_AGO = Long.MIN_VALUE;

  private final Position position;
  private final List<String> tags;
  private final long began;

  /** No purge up to this sequence matches. A lost update only repeats a check. */
  volatile long cleanUpTo;

  /** Takes the {@link PurgeLogReplica#tick} at which the oldest contributing request began. */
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
