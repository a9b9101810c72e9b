package dev.dollhouse.benchmarks.purge;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.store.Backend;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times a purge from the call on one node until a second node renders the entry again.
 *
 * <p>Each purge follows as soon as the last has arrived, which is just after the second node has
 * polled the log. That is the worst moment, so the mean is higher than a site would see.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 20)
@Measurement(iterations = 200)
@Fork(1)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class SpreadBenchmark {
  private static final Duration BETWEEN_REQUESTS = Duration.ofMillis(1);
  private static final Duration GIVE_UP = Duration.ofSeconds(5);

  @Param("REDIS")
  public Backend backend;

  private Backend.Running server;
  private FragmentCache first;
  private FragmentCache second;
  private TaggedEntries tagged;
  private int edition;

  @Benchmark
  public void spread() {
    long start = System.nanoTime();
    edition++;
    TaggedEntries.purge(first);
    while (!tagged.shows(0, 1, edition, edition)) {
      if (System.nanoTime() - start > GIVE_UP.toNanos()) {
        throw new IllegalStateException("A purge did not reach the second node");
      }
      LockSupport.parkNanos(BETWEEN_REQUESTS.toNanos());
    }
  }

  @Setup
  public void open() {
    server = backend.start();
    first = FragmentCache.builder().store(server.url()).build();
    second = FragmentCache.builder().store(server.url()).build();
    tagged = new TaggedEntries(second);
  }

  /** Without a purge, the second node must go on showing the old edition. */
  @Setup(Level.Invocation)
  public void checkCached() {
    // The request that saw the last purge may have begun before it, and then stored nothing.
    tagged.check(0, 1, edition, edition);
    tagged.check(0, 1, edition + 1, edition);
  }

  @TearDown
  public void close() {
    first.close();
    second.close();
    server.close();
  }
}
