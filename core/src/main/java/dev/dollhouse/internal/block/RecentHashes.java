package dev.dollhouse.internal.block;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.OptionalInt;

/**
 * A table of the latest 32-bit hashes, in a fixed amount of memory.
 *
 * <p>A hash belongs to one bucket of eight. A bucket is ordered newest first, and drops its oldest
 * hash when it is full. The table takes no lock, so a race can lose a hash or mix up two values.
 * Use it only where a wrong answer does no harm.
 */
final class RecentHashes {
  /** With only one hash in a bucket, two keys could keep pushing each other out. */
  static final int BUCKET_SIZE = 8;

  /** Each hash, followed by its value if the table has values. */
  private final int[] cells;

  private final int cellsPerHash;
  private final int buckets;

  private RecentHashes(int capacity, int cellsPerHash) {
    this.buckets = capacity / BUCKET_SIZE;
    this.cellsPerHash = cellsPerHash;
    this.cells = new int[buckets * BUCKET_SIZE * cellsPerHash];
  }

  /** Returns a table for {@link #add}, which takes four bytes for each hash. */
  static RecentHashes withoutValues(int capacity) {
    return new RecentHashes(capacity, 1);
  }

  /** Returns a table for {@link #put}, which takes eight bytes for each hash. */
  static RecentHashes withValues(int capacity) {
    return new RecentHashes(capacity, 2);
  }

  boolean contains(int hash) {
    return cells[find(hash)] == hash;
  }

  /** Adds a hash, and tells whether it is new. A known hash keeps its age. */
  @CanIgnoreReturnValue
  boolean add(int hash) {
    int at = find(hash);
    boolean isNew = cells[at] != hash;
    if (isNew) {
      makeNewest(hash, at);
    }
    return isNew;
  }

  /** Makes a hash the newest of its bucket, and returns the value that it had before. */
  @CanIgnoreReturnValue
  OptionalInt put(int hash, int value) {
    int at = find(hash);
    OptionalInt before = cells[at] == hash ? OptionalInt.of(cells[at + 1]) : OptionalInt.empty();
    makeNewest(hash, at);
    cells[bucketOf(hash) + 1] = value;
    return before;
  }

  /** Returns the index of a hash or, if it is absent, that of the oldest hash in its bucket. */
  private int find(int hash) {
    int at = bucketOf(hash);
    int last = at + (BUCKET_SIZE - 1) * cellsPerHash;
    while (at < last && cells[at] != hash) {
      at += cellsPerHash;
    }
    return at;
  }

  private void makeNewest(int hash, int replaced) {
    int first = bucketOf(hash);
    System.arraycopy(cells, first, cells, first + cellsPerHash, replaced - first);
    cells[first] = hash;
  }

  private int bucketOf(int hash) {
    return Math.floorMod(hash, buckets) * BUCKET_SIZE * cellsPerHash;
  }
}
