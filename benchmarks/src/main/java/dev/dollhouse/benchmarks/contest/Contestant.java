package dev.dollhouse.benchmarks.contest;

/** A way to produce the catalogue page, as far as the referee has to know it. */
public interface Contestant {
  /** Returns whether a page renders none of its cards the second time. */
  boolean caches();

  /** Returns whether an edited product shows on the next request. */
  boolean seesEdits();

  /** Returns how many Dollhouse blocks a page of this many cards has. */
  int blocks(int cards);

  /** Returns how many blocks a page of new cards misses, which includes those inside others. */
  default int missedBlocks(int cards) {
    return blocks(cards);
  }

  /** Returns whether it renders some hits again, so that only its pages can be checked. */
  default boolean samplesHits() {
    return false;
  }

  /** Returns how often a card is rendered when it is not in the cache. */
  default int rendersPerMiss() {
    return 1;
  }

  default boolean isDollhouse() {
    return blocks(1) > 0;
  }
}
