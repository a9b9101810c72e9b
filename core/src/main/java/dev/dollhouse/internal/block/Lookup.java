package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Segment;
import java.util.List;

/** What came of opening a block. */
public sealed interface Lookup permits Lookup.Hit, BlockRender {
  /** Write these segments and skip the body. */
  record Hit(List<Segment> segments) implements Lookup {}
}
