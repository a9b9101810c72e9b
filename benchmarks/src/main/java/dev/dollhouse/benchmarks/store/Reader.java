package dev.dollhouse.benchmarks.store;

/** Who reads the cards from the store. */
public enum Reader {
  /** Dollhouse, with a cached loop. */
  LOOP,

  /** The controller, with one MGET, multi-get or SELECT. */
  BATCH
}
