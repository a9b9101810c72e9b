package dev.dollhouse.engine;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.ObjectArrays;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.key.Shapes;
import dev.dollhouse.purge.Follower;
import dev.dollhouse.purge.Plan;
import dev.dollhouse.purge.Purge;
import dev.dollhouse.purge.Purger;
import dev.dollhouse.purge.Schedule;
import dev.dollhouse.purge.Stamp;
import dev.dollhouse.store.Budget;
import dev.dollhouse.store.Entry;
import dev.dollhouse.store.MemoryStore;
import dev.dollhouse.store.Store;
import dev.dollhouse.store.Threads;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One cache's blocks, store and purge log. */
public final class Engine implements AutoCloseable {
  private static final int MAX_BLOCKS = 50_000;
  private static final Duration MAX_AHEAD = Duration.ofDays(3653);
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
  volatile Observer[] observers = {};
  volatile Observer.@Nullable Inspector inspector;

  private final EngineSettings settings;
  private final Cache<BlockSpec, Block> blocks =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_BLOCKS).build();
  private final Set<String> valueNames = ConcurrentHashMap.newKeySet();
  private final ThreadPoolExecutor loaders = Threads.pool("loader", 8, 1000);
  private volatile boolean closed;

  public Engine(EngineSettings settings, Store store) {
    this.settings = settings;
    this.store = store;
    this.hasSharedStore = !store.pollInterval().isZero();
    this.purger =
        new Purger(
            store,
            store.agenda(),
            store.pollInterval(),
            settings.clock(),
            settings.purgeAgainAfter());
    this.follower = purger.follower();
    this.shapes = new Shapes(settings.models());
    this.sites = new SiteKeys(shapes);
    if (Frameworks.SPRING_SECURITY && settings.enabled()) {
      SpringSecurity.watch();
    }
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

  /** Returns the purges of models, model types and tags, and of collections of them. */
  public List<Purge> purgesOf(Iterable<?> modelsOrTags) {
    return Targets.purges(shapes, modelsOrTags);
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
    boolean accepted = waitFor(timeout -> purger.purge(purges, timeout));
    lastPurge = PURGES.incrementAndGet();
    Visit visit = Visit.current();
    if (visit != null) {
      visit.purged(follower);
    }
    return accepted;
  }

  /**
   * Purges the older copies of a value that has changed, and tells whether the store accepted that.
   */
  public boolean announce(Purge change) {
    return !closed && waitFor(timeout -> purger.purgeOnce(change, timeout));
  }

  /** Schedules a purge of models, model types and tags. */
  public Plan invalidateAt(Instant at, Iterable<?> modelsOrTags) {
    checkArgument(
        at.isBefore(settings.clock().instant().plus(MAX_AHEAD)),
        "A purge is scheduled for %s, which is over ten years ahead. Leave it out: every entry ends within 30 days of its render.",
        at);
    // Rounded up, since a purge that comes early lets the old content be stored again.
    long millis =
        at.isBefore(Instant.EPOCH) ? now() : Math.max(now(), at.plusNanos(999_999).toEpochMilli());
    return purger.purgeAt(millis, Targets.purges(shapes, modelsOrTags), budget().next());
  }

  /**
   * Runs a purge after the commit of Spring's transaction, or else now, and then returns whether
   * the store accepted it.
   */
  @CanIgnoreReturnValue
  public Optional<Boolean> afterCommit(BooleanSupplier purge) {
    return Frameworks.SPRING_TRANSACTIONS && SpringTransactions.defer(purge)
        ? Optional.empty()
        : Optional.of(purge.getAsBoolean());
  }

  public boolean cancel(Plan plan) {
    return waitFor(timeout -> purger.cancel(plan, timeout));
  }

  public Schedule schedule() {
    purger.fireDue();
    return purger.schedule();
  }

  /** Makes the scheduled purges whose time has come, as the start of a request does. */
  public void fireDue() {
    purger.fireDue();
  }

  /** Waits for the store to accept something, out of the current request's budget. */
  private static boolean waitFor(Predicate<Duration> accepts) {
    Budget budget = budget();
    long start = System.nanoTime();
    boolean accepted = accepts.test(budget.next());
    budget.spend(System.nanoTime() - start, accepted);
    return accepted;
  }

  private static Budget budget() {
    Visit visit = Visit.current();
    return visit == null ? new Budget() : visit.budget();
  }

  /**
   * Returns a stamp without tags for data that is as old as a request or, given null, loaded from
   * now on.
   */
  public Stamp stampOf(@Nullable Visit visit) {
    return visit == null || visit.engine() != this
        ? new Stamp(follower.position(), List.of(), follower.tick())
        : new Stamp(visit.position(this), List.of(), visit.began(this));
  }

  /** Stores an entry, and passes it on to other nodes if it may leave this one. */
  public void put(Entry entry, boolean mayLeave) {
    if (mayLeave && isSharing()) {
      store.write(entry, now());
    } else {
      store.keep(entry, now());
    }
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

  public Follower follower() {
    return follower;
  }

  public Shapes shapes() {
    return shapes;
  }

  /** Returns what watches the blocks in dev mode, or null. */
  public Observer.@Nullable Inspector inspector() {
    return inspector;
  }

  /** Adds an observer, for good. */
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

  /** Logs a warning once. */
  public void warn(String message) {
    warnings.once(message);
  }

  /** Tells whether entries are worth passing between nodes now. One that lags can judge none. */
  public boolean isSharing() {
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

  public long now() {
    return settings.clock().millis();
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    Threads.stop(loaders, true);
    purger.close();
    store.close();
    blocks.invalidateAll();
    if (Frameworks.SPRING_SECURITY) {
      SpringSecurity.stopWatching();
    }
  }
}
