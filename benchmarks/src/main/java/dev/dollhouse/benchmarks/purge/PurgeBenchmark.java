package dev.dollhouse.benchmarks.purge;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.store.Backend;
import dev.dollhouse.benchmarks.store.Nodes;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Times the purge of a tag that every entry in the store carries. The oldest and the newest entries
 * must be hits before the run, and misses after it.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms2g", "-Xmx2g"})
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class PurgeBenchmark {
  private static final int PAGE = 1000;

  /** The default bound would evict, or not share, most of a million entries. */
  private static final long ROOM_FOR_ALL = 1L << 30;

  @Param("MEMORY")
  public Backend backend;

  /** How many entries the store holds. It must be a multiple of 1,000. */
  @Param("1000")
  public int entries;

  private Backend.Running server;
  private FragmentCache cache;
  private TaggedEntries tagged;

  @Benchmark
  public void purge() {
    TaggedEntries.purge(cache);
  }

  @Setup
  public void fill() {
    server = backend.start();
    cache = FragmentCache.builder().store(server.url()).maxMemory(ROOM_FOR_ALL).build();
    tagged = new TaggedEntries(cache);
    for (int first = 0; first < entries; first += PAGE) {
      tagged.check(first, PAGE, 1, 1);
      // A block whose entries are never read would stop storing them.
      tagged.check(first, PAGE, 2, 1);
      Nodes.settle(cache);
    }
    if (backend != Backend.MEMORY) {
      cache.engine().forgetNear();
    }
    checkEnds(1);
  }

  @TearDown
  public void close() {
    try (Backend.Running stopped = server;
        FragmentCache closed = cache) {
      checkEnds(2);
    }
  }

  private void checkEnds(int expected) {
    tagged.check(0, PAGE, 2, expected);
    tagged.check(entries - PAGE, PAGE, 2, expected);
  }
}
