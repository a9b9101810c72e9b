package dev.dollhouse.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.key.Shapes;
import dev.dollhouse.purge.Follower;
import dev.dollhouse.purge.Purge;
import dev.dollhouse.store.MemoryStore;
import dev.dollhouse.store.Store;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** One cache's blocks, store and purge log. */
public final class Engine implements AutoCloseable {
  private static final int MAX_BLOCKS = 50_000;

  /** Counts the purges of every engine, so that a request can tell that none ran since it began. */
  static final AtomicLong PURGES = new AtomicLong();

  final Store store;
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
    this.follower = new Follower(store);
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
  public void invalidate(Iterable<?> modelsOrTags) {
    purge(Targets.purges(shapes, modelsOrTags));
  }

  /** Returns the tags of models and names, spelled as they are kept. */
  public List<String> tagsOf(Iterable<?> modelsOrTags) {
    return Targets.tags(shapes, modelsOrTags);
  }

  public void purge(Collection<Purge> purges) {
    if (!closed && !purges.isEmpty()) {
      follower.purge(purges);
      lastPurge = PURGES.incrementAndGet();
    }
  }

  public boolean isOn() {
    return settings.enabled() && !closed;
  }

  long now() {
    return settings.clock().millis();
  }

  @Override
  public void close() {
    closed = true;
    store.close();
    blocks.invalidateAll();
    if (Frameworks.SPRING_SECURITY) {
      SpringSecurity.stopWatching();
    }
  }
}
