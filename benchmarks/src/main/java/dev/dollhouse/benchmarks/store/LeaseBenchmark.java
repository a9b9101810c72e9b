package dev.dollhouse.benchmarks.store;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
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
 * Times a value that is slow enough for a lease, as a block would be. Each key must be loaded once,
 * however many nodes ask for it.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class LeaseBenchmark {
  @Param("REDIS")
  public Backend backend;

  /** How long a load takes at least. */
  @Param("25")
  public int millis;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Semaphore started = new Semaphore(0);
  private final Semaphore finished = new Semaphore(0);
  private final AtomicInteger loads = new AtomicInteger();
  private Backend.Running server;
  private FragmentCache first;
  private FragmentCache second;
  private ValueCache<Integer, String> owner;
  private ValueCache<Integer, String> waiter;
  private volatile int extraMillis;
  private int key;

  /** A miss that no other node shares. */
  @Benchmark
  public void miss() {
    check(owner.get(++key));
  }

  /** Has both nodes ask for a new key, and returns as soon as the first has loaded it. */
  final CompletableFuture<@Nullable String> race(int longer) {
    int next = ++key;
    extraMillis = longer;
    threads.execute(() -> owner.get(next));
    started.acquireUninterruptibly();
    var waiting = CompletableFuture.<@Nullable String>supplyAsync(() -> waiter.get(next), threads);
    finished.acquireUninterruptibly();
    return waiting;
  }

  @Setup
  public void open() {
    server = backend.start();
    first = FragmentCache.builder().store(server.url()).build();
    second = FragmentCache.builder().store(server.url()).build();
    owner = valuesOf(first);
    waiter = valuesOf(second);
  }

  private ValueCache<Integer, String> valuesOf(FragmentCache node) {
    return node.values("slow", Codec.text(), Duration.ofHours(1)).build(this::load);
  }

  private String load(int id) {
    loads.incrementAndGet();
    started.release();
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis((long) millis + extraMillis));
    finished.release();
    return "value " + id;
  }

  final void check(@Nullable String value) {
    checkState(("value " + key).equals(value), "Key %s gave %s", key, value);
  }

  @TearDown
  public void close() {
    threads.shutdown();
    first.close();
    second.close();
    server.close();
    checkState(loads.get() == key, "%s keys took %s loads", key, loads);
  }
}
