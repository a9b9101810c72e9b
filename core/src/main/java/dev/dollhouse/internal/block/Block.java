package dev.dollhouse.internal.block;

import static dev.dollhouse.internal.block.EntryReader.isFresh;

import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.Tags;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.PendingResults;
import dev.dollhouse.internal.read.ReadTree;
import dev.dollhouse.internal.read.Trace;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Records;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One place that caches: a block in a template, or one guest page. It lives across requests.
 * Thread-safe.
 *
 * <p>A block is keyed by what its body reads, which only a render can show. So each render records
 * its reads, and adds them to the block's {@link ReadTree}. A lookup repeats those reads without
 * rendering, and is a hit if an entry was made from the same results.
 *
 * <p>{@link #open} is the path that every use takes: make the key, look it up, and on a miss start
 * a {@link BlockRender}, which ends by storing the entry.
 */
public final class Block {
  static final int MAX_NESTING = 64;

  final Engine engine;
  final BlockSpec spec;
  final Key id;
  final String tag;
  final EntryReader reader;
  final Admission admission;
  final Payoff payoff = new Payoff(this);
  final ReadTree reads;
  final Narrowing narrowing;

  /** Null without a shared store. */
  final @Nullable ReadSharing sharing;

  final CostlyCalls costlyCalls = new CostlyCalls(this);
  final Tally tally;
  final BlockStats stats;

  /** The inputs that are in every key, read or not. */
  final List<Input> declared;

  final Set<String> ignore;

  /** The getters of entities that have loaded something, and that a hit therefore skips. */
  final Set<Operation> loadingGetters = ConcurrentHashMap.newKeySet();

  /**
   * Whether its {@code vary} names the user or the session, so that each entry belongs to one
   * visitor.
   */
  final boolean isPersonal;

  /** Whether its last render was stored, so that waiting for the next is worth it. */
  volatile boolean storing = true;

  /**
   * False once the body has altered a {@linkplain Placeholders placeholder}. Finding that out takes
   * a second render, which need not happen again.
   */
  volatile boolean takesPlaceholders = true;

  /** Whether an entry has held a hole, which runs code between the items of a loop. */
  volatile boolean hasHoles;

  /** Whether a render has thrown. */
  volatile boolean threw;

  /**
   * About how long its slower renders have lately taken, or zero before the first. An average would
   * hide the few keys that are worth a lease. Races only lose a sample.
   */
  volatile long slowRenderNanos;

  private int renders;

  Block(Engine engine, BlockSpec spec) {
    this.engine = engine;
    this.spec = spec;
    this.tag = Tags.normalize(spec.name());
    Stream<Input> forAll =
        engine.settings().partsForAll().stream().map(name -> new Input(Input.Kind.PART, name));
    this.declared =
        Streams.concat(spec.vary().stream(), forAll, Stream.of(Input.TENANCY)).distinct().toList();
    this.ignore = Sets.union(spec.ignore(), engine.settings().ignore()).immutableCopy();
    this.isPersonal = spec.vary().contains(Input.USER) || spec.vary().contains(Input.SESSION);
    this.id = Key.digestOf(List.of(engine.settings().release(), spec.source().toString()));
    this.tally = engine.tallyOf(spec);
    this.stats = tally.stats;
    this.admission = tally.admission;
    this.reads = engine.readsOf(spec, () -> new ReadTree(engine.readCache, id, admission.reads));
    this.narrowing = new Narrowing(engine, spec.loop());
    this.reader = new EntryReader(this);
    Records records = engine.store.records();
    this.sharing = records == null ? null : new ReadSharing(this, records);
  }

  public BlockSpec spec() {
    return spec;
  }

  /** Tells whether it is a page that a CDN may keep. */
  public boolean isForCdn() {
    return engine.isForCdn(spec);
  }

  public Tally tally() {
    return tally;
  }

  public BlockStats stats() {
    return stats;
  }

  /** Tells whether this request may use the cache. If not, render without opening the block. */
  public boolean isOpenTo(RequestState state) {
    if (state.depth() >= MAX_NESTING) {
      warn(
          new NotCached.OverLimit(
              "it is nested in " + MAX_NESTING + " other blocks",
              "The blocks around it still cache its output."));
      return false;
    }
    boolean open = engine.isOn() && state.isCacheable();
    if (open && isAsideFor(state)) {
      countAside();
      return false;
    }
    if (!open) {
      countBypass();
    }
    return open;
  }

  /**
   * Tells whether the block has {@linkplain Payoff stepped aside}, and can render as plain markup.
   * Inside another render it cannot, since the outer entry needs to know what this block depends
   * on.
   */
  public boolean isAsideFor(RequestState state) {
    return payoff.isAside() && state.top() == null && state.web() != null;
  }

  /** Like {@link #isOpenTo}, but counts nothing. Takes null outside a request. */
  public boolean cachesFor(@Nullable RequestState state) {
    return engine.isOn() && (state == null || (state.isCacheable() && !isAsideFor(state)));
  }

  /** Counts a use that rendered as plain markup, because the block had stepped aside. */
  public void countAside() {
    stats.countMiss(MissReason.STEPPED_ASIDE);
    countBypass();
  }

  void addRenderTime(long nanos) {
    stats.addRenderTime(nanos);
    // The first render includes loading classes, so the second replaces it.
    long before = renders == 1 ? 0 : slowRenderNanos;
    slowRenderNanos = Math.max(nanos, before - before / 4);
    renders = Math.min(2, renders + 1);
  }

  /** Tells the meters of a request that could not use the cache. */
  public void countBypass() {
    for (Observer observer : engine.observers) {
      observer.bypassed(this);
    }
  }

  /** Warns that the block is not cached, once for each cause. */
  public void warn(NotCached why) {
    if (!(why instanceof NotCached.NothingToFix) && (engine.isOn() || engine == Engine.absent())) {
      advise(
          FindingKind.OPAQUE_VALUE, why.cause(), "is not cached because " + why.cause(), why.fix());
    }
  }

  /**
   * Gives a warning, once for each subject. In dev mode it is a finding.
   *
   * @param problem the words that follow the block's place, as in "is not cached because …"
   */
  public void advise(FindingKind kind, Object subject, String problem, String fix) {
    Observer.Inspector inspector = engine.inspector;
    if (inspector != null) {
      inspector.warn(this, kind, subject, problem, fix);
    } else {
      tally.warned(kind);
      engine.warnings.once(
          List.of(spec.place(), subject),
          () -> (spec.place() + ' ' + problem + ". " + fix).strip());
    }
  }

  /**
   * Keys one use and looks it up. Without a fresh entry here, a {@link SlowLookup} asks the shared
   * store, waits for a request that is rendering it, or starts the render that stores it. The
   * request state must be muted.
   *
   * @param pending the results of reads that the request has made already
   */
  Lookup open(BlockRunner runner, Scope scope, @Nullable PendingResults pending) {
    boolean inDevMode = engine.inspector != null;
    long start = inDevMode ? System.nanoTime() : 0;
    int knownPaths = reads.additions();
    Entry entry = lookUp(runner, scope, pending);
    return isFresh(entry, runner.now()) && !inDevMode
        ? hit(entry, runner, scope)
        : new SlowLookup(this, runner, scope, pending, start).finish(entry, knownPaths);
  }

  /**
   * Repeats the reads, and returns the entry that this process has for them, which may be stale.
   */
  private @Nullable Entry lookUp(
      BlockRunner runner, Scope scope, @Nullable PendingResults pending) {
    KeyFinder keys = runner.keys(scope);
    long now = runner.now();
    return keys.find(scope, pending, true, now)
        ? reader.near(keys.key(), runner.state, scope, now, runner.horizon())
        : null;
  }

  /** Serves the entry that was just looked up. */
  Lookup.Hit hit(Entry entry, BlockRunner runner, Scope scope) {
    KeyFinder keys = runner.keys(scope);
    serve(entry, keys.trace(), keys.narrowedBy(), runner.state, scope);
    return new Lookup.Hit(entry, keys.trace());
  }

  /** Counts a hit, and hands its reads to the block around it. The request state must be muted. */
  void serve(
      Entry entry, Trace trace, @Nullable Input narrowedBy, RequestState state, Scope scope) {
    state.stats().hit();
    for (Observer observer : engine.observers) {
      observer.hit(this, state, entry);
    }
    if (Narrowing.VISITOR_ONCE.equals(narrowedBy)) {
      state.requestReads.meetNarrowed(narrowing);
    }
    RenderRecorder outer = state.top();
    if (outer != null) {
      outer.inherit(this, scope, trace, Dependencies.of(entry));
    }
    if (state.reportsBlocksOnward()) {
      state.loads().addEntry(Dependencies.of(entry).asRead());
    }
  }
}
