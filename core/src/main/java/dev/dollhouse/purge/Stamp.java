package dev.dollhouse.purge;

import java.util.Collection;
import java.util.List;

/** What decides whether an entry has been purged: its tags, and where its request began. */
public final class Stamp {
  private final Position position;
  private final List<String> tags;

  /** No purge up to this sequence matches. A lost update only repeats a check. */
  volatile long cleanUpTo;

  public Stamp(Position position, Collection<String> tags) {
    this.position = position;
    this.tags = List.copyOf(tags);
    this.cleanUpTo = position.sequence();
  }

  public Position position() {
    return position;
  }

  public List<String> tags() {
    return tags;
  }
}
