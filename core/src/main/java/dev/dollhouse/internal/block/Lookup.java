package dev.dollhouse.internal.block;

import dev.dollhouse.internal.read.Trace;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Segment;
import java.util.List;

/** What came of opening a block. */
public sealed interface Lookup permits Lookup.Hit, BlockRender {
  /**
   * Write the entry's segments and skip the body.
   *
   * @param reads those that led to it, which the block's next lookup overwrites
   */
  record Hit(Entry entry, Trace reads) implements Lookup {
    public List<Segment> segments() {
      return entry.segments();
    }
  }
}
