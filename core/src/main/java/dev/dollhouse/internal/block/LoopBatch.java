package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Segment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a loop's items, read in one go. Any code that runs between two items may change
 * what the later ones were keyed from, so from then on each entry's key is checked before its use.
 */
public final class LoopBatch {
  /** Items that each teach the block another input must not each cost a round trip. */
  private static final int MAX_READS = 3;

  private final Block block;
  private final RequestState state;
  private final List<? extends Scope> items;
  private final @Nullable Entry[] entries;

  private Learned known;
  private int reads;
  private int next;
  private boolean disturbed;

  /** Checks the keys once the batch is disturbed. */
  private @Nullable KeyBuilder checker;

  /** Whether the checker has read the inputs that the items share since they could last change. */
  private boolean checkerIsCurrent;

  /** Whether dev mode has picked the item that was taken last, to render it again. */
  private boolean picked;

  LoopBatch(Block block, RequestState state, List<? extends Scope> items) {
    this.block = block;
    this.state = state;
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
    state.mute();
    try {
      checkerIsCurrent = false;
      block.reader.findAll(known, state, items, next, entries);
      if (inspector != null && entries[next] != null) {
        inspector.lookedUp(block, (System.nanoTime() - start) / (entries.length - next));
      }
    } finally {
      state.unmute();
    }
  }

  /** Returns the segments of the next item if it is a hit, or null if it has to be opened. */
  public @Nullable List<Segment> take(Scope item) {
    picked = false;
    if (entries[next] == null
        && next > 0
        && reads < MAX_READS
        && (reads == 0 || known != block.learned())) {
      readRest();
    }
    Entry entry = entries[next++];
    if (entry == null) {
      return null;
    }
    state.mute();
    try {
      if (disturbed && !isStillKeyedTo(entry, item)) {
        return null;
      }
      Observer.Inspector inspector = block.engine.inspector;
      picked = inspector != null && inspector.rechecks(block, state, entry);
      if (!picked && runsCode(entry.segments())) {
        disturb();
      }
      return picked ? null : block.serve(entry, known, state, item);
    } finally {
      state.unmute();
    }
  }

  /** Does what {@link Block#open} does, for the item that {@link #take} had no segments for. */
  public Lookup open(Scope item) {
    disturb();
    return block.open(state, item, known, null, picked);
  }

  /** Notes that the application's code runs before the next item, as for one that is not cached. */
  public void disturb() {
    disturbed = true;
    checkerIsCurrent = false;
  }

  private boolean isStillKeyedTo(Entry entry, Scope item) {
    checker = checker != null ? checker : new KeyBuilder(block.engine, state);
    if (!checkerIsCurrent) {
      checker.start(block, known, item);
      checkerIsCurrent = true;
    }
    checker.next(block, known, item);
    return checker.leadsTo(entry.key(), entry.version());
  }

  private static boolean runsCode(List<Segment> segments) {
    for (int i = 0; i < segments.size(); i++) {
      if (segments.get(i) instanceof Segment.Hole || segments.get(i) instanceof Segment.Effect) {
        return true;
      }
    }
    return false;
  }
}
