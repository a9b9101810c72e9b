package dev.dollhouse.benchmarks.store;

import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;

/** Times from the end of one node's load until a second, which was waiting, has the value. */
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class HandOverBenchmark extends LeaseBenchmark {
  private final Random random = new Random(1);
  private CompletableFuture<@Nullable String> waiting;

  @Benchmark
  public void handOver() {
    check(waiting.join());
  }

  /**
   * Runs before each call, untimed. The load's length is random, so that it ends at any point
   * between two polls.
   */
  @Setup(Level.Invocation)
  public void beforeWait() {
    waiting = race(random.nextInt(millis));
  }
}
