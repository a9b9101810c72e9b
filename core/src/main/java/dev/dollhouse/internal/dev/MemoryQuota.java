package dev.dollhouse.internal.dev;

import dev.dollhouse.internal.key.Heap;

/** One block's share of the memory that tracking may take, in cells of about 64 bytes. */
final class MemoryQuota {
  /** What all blocks share. */
  static final class Pool {
    private static final int CELLS = Heap.fit(400_000);

    private int free = CELLS;
  }

  /**
   * The last quarter of the pool is kept for blocks with at most this many cells, so that a few
   * blocks with endless keys cannot stop the others from being tracked.
   */
  private static final int SMALL_SHARE = 1000;

  private final Pool pool;
  private int reserved;

  MemoryQuota(Pool pool) {
    this.pool = pool;
  }

  boolean reserve(int cells) {
    boolean fits = cells <= pool.free - (reserved + cells <= SMALL_SHARE ? 0 : Pool.CELLS / 4);
    if (fits) {
      release(-cells);
    }
    return fits;
  }

  void release(int cells) {
    reserved -= cells;
    pool.free += cells;
  }

  void releaseAll() {
    release(reserved);
  }
}
