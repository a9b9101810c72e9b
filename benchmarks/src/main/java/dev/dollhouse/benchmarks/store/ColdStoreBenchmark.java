package dev.dollhouse.benchmarks.store;

import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;

/** Times the same page with a near cache that is empty at each request. For one thread only. */
public class ColdStoreBenchmark extends StoreBenchmark {
  /** Runs before each call, untimed. */
  @Setup(Level.Invocation)
  public void beforeRequest() {
    emptyNearCache();
  }
}
