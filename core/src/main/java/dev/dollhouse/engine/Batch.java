package dev.dollhouse.engine;

import dev.dollhouse.store.Entry;
import dev.dollhouse.store.Segment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of a loop's items, read in one go. */
public final class Batch {
  /** Items that each teach the block another input must not each cost a round trip. */
  private static final int MAX_READS = 3;

  private final Block block;
  private final Visit visit;
  private final List<? extends Scope> items;
  private final @Nullable Entry[] entries;
  private @Nullable Slot @Nullable [] slots;
  private Learned known;
  private int reads;
  private int next;
  private boolean outdated;

  /** Whether dev mode has picked the item that was taken last, to render it again. */
  private boolean picked;

  Batch(Block block, Visit visit, List<? extends Scope> items) {
    this.block = block;
    this.visit = visit;
    this.items = items;
    this.entries = new Entry[items.size()];
    this.known = block.learned();
    // Until the first item has shown what the block reads, no key would match another node's.
    if (!items.isEmpty() && (block.hasRendered || !block.spec.ignore().isEmpty())) {
      readRest();
    }
  }

  private void readRest() {
    reads++;
    known = block.learned();
    Observer.Inspector inspector = block.engine.inspector;
    long start = inspector == null ? 0 : System.nanoTime();
    visit.mute();
    try {
      slots = block.shelf.findAll(known, visit, items, next, entries);
      if (inspector != null && entries[next] != null) {
        inspector.lookedUp(block, (System.nanoTime() - start) / (entries.length - next));
      }
    } finally {
      visit.unmute();
    }
  }

  /** Returns the segments of the next item if it is a hit, or null if it has to be opened. */
  public @Nullable List<Segment> take(Scope item) {
    picked = false;
    if (entries[next] == null
        && next > 0
        && !outdated
        && reads < MAX_READS
        && (reads == 0 || known != block.learned())) {
      readRest();
    }
    Entry entry = entries[next++];
    if (entry == null || outdated) {
      return null;
    }
    visit.mute();
    try {
      Observer.Inspector inspector = block.engine.inspector;
      picked = inspector != null && inspector.rechecks(block, visit, entry);
      return picked ? null : block.serve(entry, known, visit, item);
    } finally {
      visit.unmute();
    }
  }

  /** Does what {@link Block#open} does, for the item that {@link #take} had no segments for. */
  public Lookup open(Scope item) {
    return block.open(
        visit, item, known, slots == null || outdated ? null : slots[next - 1], picked);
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
