package dev.dollhouse.benchmarks.store;

import dev.dollhouse.FragmentCache;

/** Steps that are taken on a cache between the timed calls. */
public final class Nodes {
  private Nodes() {}

  /** Waits until the node's writes are in the store and it has read the purge log. */
  public static void settle(FragmentCache node) {
    if (!node.engine().settle()) {
      throw new IllegalStateException("The store did not take the node's writes in time");
    }
  }
}
