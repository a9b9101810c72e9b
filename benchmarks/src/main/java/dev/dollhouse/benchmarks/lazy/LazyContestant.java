package dev.dollhouse.benchmarks.lazy;

/** Who runs the query for a list of posts. */
public enum LazyContestant {
  /** Nobody: it is in {@code cache.lazy}, and the block that uses it hits. */
  IN_BLOCK,
  /** The view, on each request: it is in {@code cache.lazy}, and there is no block. */
  NO_BLOCK,
  /** The controller, on each request, without Dollhouse. */
  CONTROLLER,
  /** Nobody: the controller keeps the rendered list in Caffeine, without Dollhouse. */
  BY_HAND;

  boolean isDollhouse() {
    return this == IN_BLOCK || this == NO_BLOCK;
  }
}
