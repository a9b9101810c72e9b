package dev.dollhouse.benchmarks.store;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.thymeleaf.CacheDialect;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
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
import org.thymeleaf.context.Context;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.templateresolver.StringTemplateResolver;

/**
 * Times a value or a Thymeleaf block that is slow enough for a lease. Each key must be loaded once,
 * however many nodes ask for it.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class LeaseBenchmark {
  private static final String TEMPLATE =
      "<cache:fragment ttl=\"1h\" ignore=\"slow\">[[${slow.load(id)}]]</cache:fragment>";

  @Param("REDIS")
  public Backend backend;

  /** How long a load takes at least. */
  @Param("25")
  public int millis;

  @Param("false")
  public boolean block;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Semaphore started = new Semaphore(0);
  private final Semaphore finished = new Semaphore(0);
  private final AtomicInteger loads = new AtomicInteger();
  private Backend.Running server;
  private FragmentCache first;
  private FragmentCache second;
  private IntFunction<@Nullable String> owner;
  private IntFunction<@Nullable String> waiter;
  private volatile int extraMillis;
  private int key;

  /** A miss that no other node shares. */
  @Benchmark
  public void miss() {
    check(owner.apply(++key));
  }

  /** Has both nodes ask for a new key, and returns as soon as the first has loaded it. */
  final CompletableFuture<@Nullable String> race(int longer) {
    int next = ++key;
    extraMillis = longer;
    threads.execute(() -> requireNonNull(owner.apply(next)));
    started.acquireUninterruptibly();
    var waiting =
        CompletableFuture.<@Nullable String>supplyAsync(() -> waiter.apply(next), threads);
    finished.acquireUninterruptibly();
    return waiting;
  }

  @Setup
  public void open() {
    server = backend.start();
    first = FragmentCache.builder().store(server.url()).build();
    second = FragmentCache.builder().store(server.url()).build();
    owner = readerOn(first);
    waiter = readerOn(second);
  }

  private IntFunction<@Nullable String> readerOn(FragmentCache node) {
    if (!block) {
      ValueCache<Integer, String> values =
          node.values("slow", Codec.text(), Duration.ofHours(1)).build(this::load);
      return values::get;
    }
    var templates = new StringTemplateResolver();
    templates.setCacheable(true);
    var engine = new SpringTemplateEngine();
    engine.setTemplateResolver(templates);
    engine.addDialect(new CacheDialect(node));
    return id -> engine.process(TEMPLATE, new Context(Locale.US, Map.of("slow", this, "id", id)));
  }

  /** Public, so that the template can call it. */
  public String load(int id) {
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
