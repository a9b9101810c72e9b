package dev.dollhouse.engine;

import dev.dollhouse.store.Entry;
import dev.dollhouse.store.Segment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of a loop's items, read in one go. */
public final class Batch {
  private final Block block;
  private final Learned known;
  private final Visit visit;
  private final @Nullable Entry[] entries;
  private int next;
  private boolean outdated;

  Batch(Block block, Learned known, Visit visit, @Nullable Entry[] entries) {
    this.block = block;
    this.known = known;
    this.visit = visit;
    this.entries = entries;
  }

  /** Returns the segments of the next item if it is a hit, or null if it has to be opened. */
  public @Nullable List<Segment> take(Scope item) {
    Entry entry = entries[next++];
    if (entry == null || outdated) {
      return null;
    }
    visit.mute();
    try {
      return block.serve(entry, known, visit, item);
    } finally {
      visit.unmute();
    }
  }

  /** Gives up the rest of the batch if an item has changed what their keys were made from. */
  public void played(List<Segment> segments, boolean rendered) {
    outdated |= rendered && !block.storing;
    if (segments.size() > 1
        || (segments.size() == 1 && !(segments.get(0) instanceof Segment.Text))) {
      for (Segment segment : segments) {
        outdated |= segment instanceof Segment.Effect effect && known.mayDependOn(effect.target());
      }
    }
  }
}
