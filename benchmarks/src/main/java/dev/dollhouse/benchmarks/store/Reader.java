package dev.dollhouse.benchmarks.store;

/** Who reads the cards from the store. */
public enum Reader {
  /** Dollhouse, with the block on the same element as {@code th:each}. */
  LOOP,

  /** The controller, with one MGET, multi-get or SELECT. */
  BATCH
}
