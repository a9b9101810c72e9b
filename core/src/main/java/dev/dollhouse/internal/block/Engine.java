package dev.dollhouse.internal.block;

import static com.google.common.base.Preconditions.checkState;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.MapMaker;
import com.google.common.collect.ObjectArrays;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.cdn.CdnClient;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.Purger;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.purge.TagUsage;
import dev.dollhouse.internal.read.Members;
import dev.dollhouse.internal.read.ReadCache;
import dev.dollhouse.internal.read.ReadTree;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.MemoryLimit;
import dev.dollhouse.internal.store.MemoryStore;
import dev.dollhouse.internal.store.Store;
import dev.dollhouse.internal.store.Threads;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The inside of one {@code FragmentCache}: its blocks, its store and its purge log, and all else
 * that its blocks share. Thread-safe.
 */
public final class Engine implements AutoCloseable {
  /**
   * A tag that keeps an entry out of the shared store. It is for data of which each node may have a
   * different copy.
   */
  public static final String LOCAL_TAG = "dollhouse:local";

  private static final int MAX_BLOCKS = Heap.fit(50_000);

  private static final long MIN_READ_BYTES = 1 << 20;
  private static final Duration SETTLE_TIME = Duration.ofSeconds(5);

  final Store store;
  final boolean hasSharedStore;

  final PurgeLogReplica replica;
  final Shapes shapes;
  final SiteKeys sites = new SiteKeys();
  final ReadCache readCache;
  final Cache<ReadSharing, ReadSharing.Copy> publishedReads;
  final SeenKeys seenKeys;
  final LoaderPlaces loaderPlaces;
  final SingleFlight singleFlight = new SingleFlight();
  final MissClassifier missClassifier = new MissClassifier(this);
  final Warnings warnings = new Warnings();
  final OtherThreads otherThreads = new OtherThreads(this);

  volatile Observer[] observers = {};
  volatile Observer.@Nullable Inspector inspector;

  private final EngineSettings settings;
  private final Environment environment;
  private final InputReader inputs = new InputReader(this);
  private final Members members;
  private final Purger purger;
  private final Purging purging;
  private final @Nullable CdnClient cdn;
  private final Cache<BlockSpec, Block> blocks =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_BLOCKS).build();
  private final Map<String, Tally> pageRules = new ConcurrentHashMap<>();

  /**
   * Every tally in use. It is kept apart from {@link #blocks}, since a template may still use a
   * block that was evicted from there.
   */
  private final Set<Tally> tallies = Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  /**
   * The read trees of guest pages. A tree lasts while {@link #readCache} holds one of its paths,
   * even after its page's block is evicted.
   */
  private final Cache<BlockSpec, ReadTree> pageReads =
      Caffeine.newBuilder().executor(Runnable::run).weakValues().build();

  private final Set<String> valueNames = ConcurrentHashMap.newKeySet();
  private final ThreadPoolExecutor loaders = Threads.pool("loader", 8, 1000);
  private volatile boolean closed;
  private volatile boolean on;
  private volatile @Nullable String objection;

  public Engine(EngineSettings settings, Store store, Environment environment) {
    this.environment = environment;
    this.loaderPlaces = new LoaderPlaces(environment);
    this.settings = settings;
    this.on = settings.enabled();
    this.store = store;
    this.purger = new Purger(store, store.sharing(), settings.clock(), settings.purgeAgainAfter());
    this.hasSharedStore = purger.isShared();
    this.replica = purger.replica();
    this.purging = new Purging(purger, settings.clock(), environment);
    this.shapes = new Shapes(settings.models());
    this.readCache = new ReadCache(readBytes(settings.memory().bytes()));
    this.seenKeys = new SeenKeys(settings.memory().bytes());
    this.publishedReads = ReadSharing.newCopies(readBytes(settings.memory().bytes()) / 2);
    this.members = new Members(shapes);
    this.cdn =
        settings.cdn() == null
            ? null
            : new CdnClient(
                settings.cdn(),
                settings.namespace(),
                settings.cdnRelease(),
                replica,
                store.sharing(),
                purging::fireDue);
    if (settings.enabled()) {
      settings.memory().open(this::resize);
    }
  }

  private void resize(long entryBytes) {
    store.near().resize(entryBytes);
    readCache.resize(readBytes(entryBytes));
    publishedReads.policy().eviction().orElseThrow().setMaximum(readBytes(entryBytes) / 2);
  }

  private static long readBytes(long entryBytes) {
    return Math.max(MIN_READ_BYTES, Math.min(entryBytes / 4, Heap.BYTES / 16));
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
                "",
                Duration.ZERO,
                List.of(),
                Map.of(),
                List.of(),
                Set.of(),
                List.of(),
                new VisitorSettings(null, null, List.of(), List.of(), List.of(), List.of()),
                new MemoryLimit(1),
                Set.of(),
                null),
            new MemoryStore(1, 0),
            new NoEnvironment());
  }

  public EngineSettings settings() {
    return settings;
  }

  public Environment environment() {
    return environment;
  }

  public InputReader inputs() {
    return inputs;
  }

  /** Returns the block for a place. Parsing the same source again finds the same block. */
  public Block block(BlockSpec spec) {
    return blocks.get(spec, unused -> new Block(this, spec));
  }

  /**
   * Returns the tally for a new block. Each guest page is a block of its own, but the pages of one
   * rule share a tally.
   */
  Tally tallyOf(BlockSpec spec) {
    Tally tally =
        spec.isPage()
            ? pageRules.computeIfAbsent(spec.place(), place -> new Tally(this, spec))
            : new Tally(this, spec);
    tallies.add(tally);
    return tally;
  }

  /** Returns the tally of each block and page rule. */
  public List<Tally> tallies() {
    return List.copyOf(tallies);
  }

  /** Returns the logged warnings that hold no content. */
  public List<String> reportedWarnings() {
    return warnings.reported();
  }

  /**
   * Returns the read tree for a new block. A page gets its earlier tree back, since a crawler's
   * endless URLs can evict a popular page's block.
   */
  ReadTree readsOf(BlockSpec spec, Supplier<ReadTree> empty) {
    return spec.isPage() ? pageReads.get(spec, unused -> empty.get()) : empty.get();
  }

  /** Returns the purges of models, model types and tags, and of collections of them. */
  public List<Purge> purgesOf(Iterable<?> modelsOrTags) {
    return TagTargets.purges(shapes, modelsOrTags);
  }

  /** Returns the tags of models and names, spelled as they are kept. */
  public List<String> tagsOf(Iterable<?> modelsOrTags) {
    return TagTargets.tags(shapes, modelsOrTags);
  }

  public boolean hasSharedStore() {
    return hasSharedStore;
  }

  public TagUsage usage() {
    return purger.usage();
  }

  public OtherThreads otherThreads() {
    return otherThreads;
  }

  /** Returns null if there is no CDN in front. */
  public @Nullable CdnClient cdn() {
    return cdn;
  }

  /** Tells whether a block is a page under a {@code cdn} rule, whose hits the CDN mostly serves. */
  public boolean isForCdn(BlockSpec spec) {
    return cdn != null
        && settings.pages().stream()
            .anyMatch(
                rule ->
                    rule.usesCdn() && spec.place().equals(BlockSpec.placeOfPage(rule.pattern())));
  }

  public Purging purging() {
    return purging;
  }

  /**
   * Returns a stamp, without tags, for data that the request has loaded. Given null, the stamp is
   * for data that is loaded from now on.
   */
  public Stamp stampOf(@Nullable RequestState state) {
    return state == null || state.engine() != this
        ? new Stamp(replica.position(), List.of(), replica.tick())
        : new Stamp(state.position(this), List.of(), state.began(this));
  }

  /**
   * Stores an entry in this process and, if {@code mayLeave}, in the shared store. An entry whose
   * tags were purged while it was being made is dropped, since it must not replace a newer one.
   */
  public void put(Entry entry, boolean mayLeave) {
    settings.memory().update();
    purger.usage().add(entry.stamp());
    // The horizon is not checked. While this node lags, new requests cannot use the entry, but
    // those that are waiting for it can.
    if (replica.holds(entry.stamp(), Stamp.LONG_AGO)) {
      store.putLocal(entry, now());
      if (mayLeave && mayShare(entry)) {
        store.putRemote(entry);
      }
    }
  }

  boolean mayShare(Entry entry) {
    return hasSharedStore
        && replica.isPolling()
        && replica.holds(entry.stamp(), Stamp.LONG_AGO)
        && !entry.stamp().tags().contains(LOCAL_TAG);
  }

  /**
   * Returns a test of whether an entry may still be served. The test may outlive the entry, and no
   * memory limit counts its tags then, so it holds them softly.
   */
  BooleanSupplier stillHolds(Stamp stamp, long keepUntil) {
    var soft = new SoftReference<>(stamp);
    return () -> {
      Stamp kept = soft.get();
      return kept != null && now() < keepUntil && replica.holds(kept);
    };
  }

  public void claimValueName(String name) {
    checkState(
        valueNames.add(name),
        "A value cache named %s exists already. Build it once and keep it, or choose another name.",
        name);
  }

  /** Returns where values are loaded in the background. */
  public Executor loaders() {
    return loaders;
  }

  public Store store() {
    return store;
  }

  public PurgeLogReplica replica() {
    return replica;
  }

  public Members members() {
    return members;
  }

  public Shapes shapes() {
    return shapes;
  }

  /** Returns what watches the blocks in dev mode, or null. */
  public Observer.@Nullable Inspector inspector() {
    return inspector;
  }

  /** Adds an observer, which cannot be removed. */
  public synchronized void observe(Observer observer) {
    observers = ObjectArrays.concat(observers, observer);
    if (observer instanceof Observer.Inspector dev) {
      inspector = dev;
    }
  }

  /** Logs a warning unless one with an equal subject has been logged. */
  public void warn(Object subject, Supplier<String> message) {
    warnings.once(subject, message);
  }

  /** Logs a warning once. It is also in the report, so it must hold nothing of a request. */
  public void warn(String message) {
    warnings.once(message);
  }

  /**
   * Tells whether to use the shared store now. A node that lags behind the purge log does not,
   * since it cannot tell which entries were purged.
   */
  public boolean isSharing() {
    return hasSharedStore && !replica.lags();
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
    return on;
  }

  /**
   * Stops caching permanently, because a safety check cannot be made. Purges are still sent.
   *
   * @param causeAndFix the words that follow "Nothing is cached, because"
   */
  public synchronized void turnOff(String causeAndFix) {
    on = false;
    if (objection == null) {
      String message = "Nothing is cached, because " + causeAndFix;
      objection = message;
      warn(FindingKind.UNSUPPORTED, () -> message);
    }
  }

  /** Returns the warning that {@link #turnOff} gave, or null. */
  public @Nullable String objection() {
    return objection;
  }

  public long now() {
    return settings.clock().millis();
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    on = false;
    Threads.stop(loaders, true);
    if (cdn != null) {
      cdn.close();
    }
    purging.close();
    store.close();
    blocks.invalidateAll();
    readCache.clear();
    settings.memory().close();
    publishedReads.invalidateAll();
    otherThreads.close();
    environment.close();
  }
}
