package dev.dollhouse.internal.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One server's keys, walked a page at a time. Each call does a bounded amount of work, and only
 * {@link #delete} writes. Any call may block or throw.
 */
public interface Shard {
  /** The cursor that begins a walk. */
  String START = "0";

  /** Returns roughly how many keys there are. */
  long size();

  /** Measures about so many keys, in an order that has nothing to do with their blocks. */
  Page<Measure> measure(String cursor, int keys);

  /** Looks at about so many keys, deletes the block's entries among them, and returns their ids. */
  Page<String> delete(String block, String cursor, int keys);

  /** What one step found, and the cursor of the next, which is null after the last. */
  record Page<T>(List<T> items, @Nullable String next) {}
}
