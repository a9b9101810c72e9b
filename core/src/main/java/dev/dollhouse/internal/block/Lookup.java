package dev.dollhouse.internal.block;

import dev.dollhouse.internal.read.Trace;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Segment;
import java.util.List;

/** What came of opening a block. */
public sealed interface Lookup permits Lookup.Hit, BlockRender {
  /**
   * A hit. The adapter writes the entry's segments, and skips the body.
   *
   * @param reads the reads that led to the entry, which the block's next lookup overwrites
   */
  record Hit(Entry entry, Trace reads) implements Lookup {
    public List<Segment> segments() {
      return entry.segments();
    }
  }
}
