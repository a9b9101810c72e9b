package dev.dollhouse.spring;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Block;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Observer;
import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.cdn.CdnClient;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.MemoryStore;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.BaseUnits;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Micrometer meters for each block, and for the store. Past 200 blocks, the rest share the label
 * {@code other}.
 */
public final class DollhouseMeters implements MeterBinder {
  private static final int MAX_BLOCKS = 200;

  private final Supplier<FragmentCache> cache;

  public DollhouseMeters(Supplier<FragmentCache> cache) {
    this.cache = cache;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    Engine engine = cache.get().engine();
    FunctionCounter.builder(
            "dollhouse.store.errors", engine, each -> (double) each.store().failures())
        .description("Calls to the shared store that failed or timed out")
        .register(registry);
    TimeGauge.builder(
            "dollhouse.purge.lag",
            engine,
            TimeUnit.NANOSECONDS,
            each -> (double) each.replica().lagNanos())
        .description("Time since this node last read all purges")
        .register(registry);
    Gauge.builder("dollhouse.memory.used", engine, each -> (double) current(each).weight())
        .description("What the entries in this process take")
        .baseUnit(BaseUnits.BYTES)
        .register(registry);
    Gauge.builder("dollhouse.memory.max", engine, each -> (double) each.settings().memory().bytes())
        .description("What the entries in this process may take")
        .baseUnit(BaseUnits.BYTES)
        .register(registry);
    Gauge.builder("dollhouse.memory.entries", engine, each -> (double) current(each).size())
        .description("The entries in this process")
        .register(registry);
    FunctionCounter.builder(
            "dollhouse.memory.evictions", engine, each -> (double) each.store().near().evictions())
        .description("Entries that this process dropped for lack of room")
        .register(registry);
    CdnClient cdn = engine.cdn();
    if (cdn != null) {
      bindCdn(registry, cdn);
    }
    engine.observe(new Counting(registry));
  }

  private static void bindCdn(MeterRegistry registry, CdnClient cdn) {
    TimeGauge.builder(
            "dollhouse.cdn.lag", cdn, TimeUnit.NANOSECONDS, each -> (double) each.lagNanos())
        .description("How long the oldest purge has been due at the CDN")
        .register(registry);
    FunctionCounter.builder("dollhouse.cdn.errors", cdn, each -> (double) each.failures())
        .description("Calls to the CDN that failed or were put off")
        .register(registry);
  }

  private static MemoryStore current(Engine engine) {
    MemoryStore near = engine.store().near();
    near.dropExpired(engine.now());
    return near;
  }

  private record Meters(Counter hits, Counter misses, Counter bypasses, Timer renders) {}

  private static final class Counting implements Observer {
    private final MeterRegistry registry;
    private final Map<String, Meters> blocks = new ConcurrentHashMap<>();

    Counting(MeterRegistry registry) {
      this.registry = registry;
    }

    private Meters of(Block block) {
      String name = block.spec().isPage() ? block.spec().place() : block.spec().name();
      Meters meters = blocks.get(name);
      return meters != null
          ? meters
          : blocks.computeIfAbsent(blocks.size() < MAX_BLOCKS ? name : "other", this::register);
    }

    private Meters register(String block) {
      return new Meters(
          registry.counter("dollhouse.block.hits", "block", block),
          registry.counter("dollhouse.block.misses", "block", block),
          registry.counter("dollhouse.block.bypasses", "block", block),
          registry.timer("dollhouse.block.renders", "block", block));
    }

    @Override
    public void hit(Block block, RequestState state, Entry entry) {
      of(block).hits.increment();
    }

    @Override
    public void rendered(Render render) {
      Meters meters = of(render.block());
      (render.hit() == null ? meters.misses : meters.hits).increment();
      meters.renders.record(render.nanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void bypassed(Block block) {
      of(block).bypasses.increment();
    }
  }
}
