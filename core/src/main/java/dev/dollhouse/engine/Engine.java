package dev.dollhouse.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.key.Shapes;
import dev.dollhouse.purge.Follower;
import dev.dollhouse.purge.Purge;
import dev.dollhouse.purge.Purger;
import dev.dollhouse.store.Budget;
import dev.dollhouse.store.MemoryStore;
import dev.dollhouse.store.Store;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** One cache's blocks, store and purge log. */
public final class Engine implements AutoCloseable {
  private static final int MAX_BLOCKS = 50_000;
  private static final Duration SETTLE_TIME = Duration.ofSeconds(5);

  /** Counts the purges of every engine, so that a request can tell that none ran since it began. */
  static final AtomicLong PURGES = new AtomicLong();

  final Store store;
  final boolean hasSharedStore;
  final Purger purger;
  final Follower follower;
  final Shapes shapes;
  final SiteKeys sites;
  final Flights flights = new Flights();
  final Warnings warnings = new Warnings();
  volatile long lastPurge;

  private final EngineSettings settings;
  private final Cache<BlockSpec, Block> blocks =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_BLOCKS).build();
  private volatile boolean closed;

  public Engine(EngineSettings settings, Store store) {
    this.settings = settings;
    this.store = store;
    this.hasSharedStore = !store.pollInterval().isZero();
    this.purger =
        new Purger(store, store.pollInterval(), settings.clock(), settings.purgeAgainAfter());
    this.follower = purger.follower();
    this.shapes = new Shapes(settings.models());
    this.sites = new SiteKeys(shapes);
  }

  /**
   * Returns the engine that stands in where no cache is found, so that templates are still checked.
   */
  public static Engine absent() {
    return Absent.ENGINE;
  }

  private static final class Absent {
    static final Engine ENGINE =
        new Engine(
            new EngineSettings(
                false,
                InstantSource.system(),
                "",
                Duration.ZERO,
                List.of(),
                Map.of(),
                List.of(),
                Set.of(),
                List.of(),
                new Audience(null, null, List.of(), List.of(), List.of())),
            new MemoryStore(1, 0));
  }

  public EngineSettings settings() {
    return settings;
  }

  /** Returns the block for a place. Parsing the same source again finds the same block. */
  public Block block(BlockSpec spec) {
    return blocks.get(spec, unused -> new Block(this, spec));
  }

  /** Purges models, model types and tags, and collections of them. */
  public boolean invalidate(Iterable<?> modelsOrTags) {
    return purge(Targets.purges(shapes, modelsOrTags));
  }

  /** Returns the tags of models and names, spelled as they are kept. */
  public List<String> tagsOf(Iterable<?> modelsOrTags) {
    return Targets.tags(shapes, modelsOrTags);
  }

  /** Makes purges hold on this node, and tells whether the store has accepted them. */
  public boolean purge(Collection<Purge> purges) {
    if (closed || purges.isEmpty()) {
      return purges.isEmpty() || !hasSharedStore;
    }
    Visit visit = Visit.current();
    Budget budget = visit == null ? new Budget() : visit.budget();
    long start = System.nanoTime();
    boolean accepted = purger.purge(purges, budget.next());
    budget.spend(System.nanoTime() - start, accepted);
    lastPurge = PURGES.incrementAndGet();
    return accepted;
  }

  /** Tells whether entries are worth passing between nodes now. One that lags can judge none. */
  boolean isSharing() {
    return hasSharedStore && !follower.lags();
  }

  /**
   * Waits until this node's entries are in the store and it has polled the log, and tells whether
   * that worked.
   */
  @CanIgnoreReturnValue
  public boolean settle() {
    return store.flush(SETTLE_TIME) && purger.settle(SETTLE_TIME);
  }

  /** Drops the entries that this process holds, and leaves a shared store's. */
  public void forgetNear() {
    store.forget();
  }

  public boolean isOn() {
    return settings.enabled() && !closed;
  }

  long now() {
    return settings.clock().millis();
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    purger.close();
    store.close();
    blocks.invalidateAll();
    if (Frameworks.SPRING_SECURITY) {
      SpringSecurity.stopWatching();
    }
  }
}
