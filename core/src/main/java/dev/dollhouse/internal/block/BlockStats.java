package dev.dollhouse.internal.block;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * What one block has done on this node. It is always counted, and holds no content. Thread-safe.
 */
public final class BlockStats {
  /**
   * Reading the clock costs about as much as a hit, so only one {@link BlockRunner} in this many
   * times its lookups.
   */
  private static final int TIMED_ONE_IN = 256;

  private static final int REASONS = MissReason.values().length;

  private final LongAdder hits = new LongAdder();
  private final AtomicLongArray misses = new AtomicLongArray(REASONS);
  private final LongAdder stored = new LongAdder();
  private final LongAdder storedBytes = new LongAdder();
  private final RecentTime render = new RecentTime();
  private final RecentTime lookup = new RecentTime();

  BlockStats() {}

  public long hits() {
    return hits.sum();
  }

  /** Returns how many lookups have led to a render. */
  public long misses() {
    long sum = 0;
    for (int i = 0; i < REASONS; i++) {
      sum += misses.get(i);
    }
    return sum;
  }

  @SuppressWarnings("EnumOrdinal")
  public long misses(MissReason reason) {
    return misses.get(reason.ordinal());
  }

  /** Returns how many entries it has stored so far, including those that are gone. */
  public long stored() {
    return stored.sum();
  }

  /** Returns the bytes of all the entries that {@link #stored} counts. */
  public long storedBytes() {
    return storedBytes.sum();
  }

  /** Returns how long its body usually takes, or zero before the first render. */
  public long renderNanos() {
    return render.nanos();
  }

  /** Returns how long it usually takes to find an entry, or zero before the first hit. */
  public long lookupNanos() {
    return lookup.nanos();
  }

  void countHits(int count) {
    hits.add(count);
  }

  @SuppressWarnings("EnumOrdinal")
  void countMiss(MissReason reason) {
    misses.incrementAndGet(reason.ordinal());
  }

  void countStored(int bytes) {
    stored.increment();
    storedBytes.add(bytes);
  }

  void addRenderTime(long nanos) {
    render.add(nanos);
  }

  /**
   * Tells whether a {@link BlockRunner} should time its lookups. All do at first, and a few after
   * that.
   */
  boolean timesLookups() {
    return !lookup.isSettled() || ThreadLocalRandom.current().nextInt(TIMED_ONE_IN) == 0;
  }

  void addLookupTime(long nanos) {
    lookup.add(nanos);
  }
}
