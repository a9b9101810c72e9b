package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Entry;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Counts what one block has in the shared store from this node. Not every store can delete or
 * measure, so it goes by when the entries expire. Thread-safe.
 */
final class SharedQuota {
  /** An entry's end is rounded up by at most this part of its lifetime, to keep the map small. */
  private static final int PRECISION = 16;

  private final NavigableMap<Long, Long> bytesByEnd = new TreeMap<>();
  private long bytes;

  /**
   * Counts an entry until it expires, and returns true. Returns false if the limit has been
   * reached.
   */
  synchronized boolean take(Entry entry, long limit, long now) {
    dropExpired(now);
    if (bytes >= limit) {
      return false;
    }
    add(entry, entry.weight(), now);
    return true;
  }

  /** Makes room for this many more bytes, until an entry expires. */
  synchronized void extend(Entry entry, int more, long now) {
    dropExpired(now);
    add(entry, -more, now);
  }

  private void add(Entry entry, long change, long now) {
    long end = entry.lifetime().keepUntil();
    long unit = Long.highestOneBit(Math.max(1, (end - now) / PRECISION));
    bytesByEnd.merge(end | (unit - 1), change, Long::sum);
    bytes += change;
  }

  private void dropExpired(long now) {
    while (!bytesByEnd.isEmpty() && bytesByEnd.firstKey() <= now) {
      bytes -= bytesByEnd.pollFirstEntry().getValue();
    }
  }
}
