package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.read.PendingResults;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one block in one request: a single use, or each item of a cached loop. The dialect, the JSP
 * tags and the page filter all go through it. Not thread-safe.
 *
 * <p>An adapter that can call its body uses {@link #run}. One that cannot, such as a JSP tag, calls
 * {@link #open}. If that gives a {@link BlockRender}, the adapter renders the body and ends the
 * render itself.
 */
public final class BlockRunner {
  final RequestState state;
  private final Block block;
  private final Engine engine;
  private final List<? extends @Nullable Scope> items;
  private @Nullable KeyFinder keys;

  /**
   * The time, read once for a run of hits. Zero if it must be read again, because other code has
   * run.
   */
  private long now;

  private long horizon;

  /**
   * The last change of the response's locale. JSTL's formatting tags set the same locale in each
   * item, and only the first time is a change.
   */
  private Segment.@Nullable Effect lastLocale;

  private int opened;

  /** The hits that the block's stats do not have yet. A loop adds them all at once. */
  private int hits;

  private final boolean timed;
  private final boolean isAside;

  private @Nullable ReadAhead ahead;

  /** Renders a block's body. */
  public interface Body {
    /** Starts to report to a render, and returns how long that may be kept. */
    Policy begin(RenderRecorder recorder);

    /** Returns the body's output. It may be asked twice. */
    String render();

    /** Stops reporting. */
    default void end() {}
  }

  /**
   * Starts a run.
   *
   * @param items the items of a loop, or none for a single use. The adapter must {@linkplain #open
   *     open} them in order, and {@linkplain #skip skip} those that are null.
   */
  public BlockRunner(Block block, RequestState state, List<? extends @Nullable Scope> items) {
    this.block = block;
    this.engine = block.engine;
    this.state = state;
    this.items = items;
    this.timed = block.stats.timesLookups() || block.payoff.isInDoubt();
    this.isAside = block.payoff.isAside();
  }

  /** Returns the segments of a use: its entry's, or those of a render, which is then stored. */
  public List<Segment> run(Scope scope, Body body) {
    Lookup lookup = open(scope);
    if (!(lookup instanceof BlockRender render)) {
      return ((Lookup.Hit) lookup).segments();
    }
    scope.enter();
    try {
      Policy policy;
      List<Segment> segments;
      try {
        policy = body.begin(render.recorder());
        do {
          segments = render.segmentsOf(body.render());
        } while (segments == null);
      } catch (Throwable error) {
        body.end();
        List<Segment> stale = render.fail(error);
        if (stale == null) {
          throw error;
        }
        return stale;
      }
      body.end();
      render.finish(segments, policy);
      return segments;
    } finally {
      scope.leave();
    }
  }

  /** Finds the entry of the next use, or starts to render it. */
  public Lookup open(Scope scope) {
    PendingResults pending = ahead == null ? null : ahead.resultsOf(opened);
    opened++;
    long start = timed ? System.nanoTime() : 0;
    int trips = timed ? state.budget().trips() : 0;
    Lookup lookup;
    state.mute();
    state.lookups++;
    try {
      pending = pending != null ? pending : ofOuter();
      lookup = isAside ? renderAside(scope, pending) : block.open(this, scope, pending);
      if (timed && lookup instanceof Lookup.Hit) {
        timeHit(scope, System.nanoTime() - start, state.budget().trips() > trips);
      }
    } finally {
      state.lookups--;
      state.unmute();
    }
    if (lookup instanceof BlockRender render) {
      otherCodeRuns();
      lastLocale = null;
      render.begin();
      return render;
    }
    hits++;

    if (opened >= items.size()) {
      state.keepKeyFinder(requireNonNull(keys));
      keys = null;
      otherCodeRuns();
    } else if (changesInputs(((Lookup.Hit) lookup).segments())
        || Narrowing.VISITOR_ONCE.equals(keys(scope).narrowedBy())) {
      otherCodeRuns();
    }
    return lookup;
  }

  /** Starts a render without a lookup. */
  private BlockRender renderAside(Scope scope, @Nullable PendingResults pending) {
    KeyFinder finder = keys(scope);
    var unused = finder.addDeclared(scope);
    var render =
        new BlockRender(
            block, this, scope, new PendingResults(finder.trace(), pending), null, null);
    render.isAside = true;
    return render;
  }

  private void timeHit(Scope scope, long nanos, boolean fetched) {
    block.stats.addLookupTime(nanos);
    KeyFinder finder = keys(scope);
    // Only the cache's own work counts against a hit. A render would make the application's calls
    // too, and an entry is fetched from the shared store only once.
    if (!fetched && !finder.ranCode()) {
      block.payoff.hit(nanos, () -> KeyDiagnosis.slowest(finder, scope));
    }
  }

  /** Tells whether writing an entry may change what the next item reads. */
  private boolean changesInputs(List<Segment> segments) {
    boolean changes = false;
    for (int i = 0; i < segments.size(); i++) {
      Segment segment = segments.get(i);
      if (segment instanceof Segment.Effect effect
          && effect.target().equals(Input.RESPONSE_LOCALE)) {
        changes |= !effect.equals(lastLocale);
        lastLocale = effect;
      } else {
        changes |=
            segment instanceof Segment.Hole
                || (segment instanceof Segment.Effect effect && effect.target().kind().isOfView());
      }
    }
    return changes;
  }

  /** Finds a fresh entry without waiting or rendering. */
  public Lookup.@Nullable Hit peek(Scope scope) {
    return state.unwatched(
        () -> {
          KeyFinder finder = keys(scope);
          finder.find(scope, null, true, now());
          Entry entry = new RemoteLookup(block, this, scope, null).find();
          if (!EntryReader.isFresh(entry, now())) {
            return null;
          }
          block.stats.countHits(1);
          return block.hit(entry, this, scope);
        });
  }

  /** Passes over an item that is not cached, and that the adapter renders itself. */
  public void skip() {
    opened++;
    otherCodeRuns();
  }

  /**
   * Notes that other code runs before the next lookup. That lookup then reads the clock and the
   * shared inputs again.
   */
  public void otherCodeRuns() {
    if (hits > 0) {
      block.stats.countHits(hits);
      hits = 0;
    }
    now = 0;
    if (keys != null) {
      keys.forget();
    }
  }

  /**
   * Returns the results of the outer block's lookup, if any. That lookup has made this block's
   * reads too, so they need not be made again.
   */
  @Nullable PendingResults ofOuter() {
    RenderRecorder outer = state.top();
    return outer == null || outer.isInRepeatedCall() ? null : outer.reads().pending();
  }

  KeyFinder keys(Scope first) {
    if (keys == null) {
      keys = state.takeKeyFinder(block);
      keys = keys != null ? keys : new KeyFinder(block, state, first);
    }
    return keys;
  }

  long now() {
    if (now == 0) {
      now = engine.now();
      horizon = engine.replica.horizon();
    }
    return now;
  }

  /** Returns the purge log's horizon as of {@link #now}. */
  long horizon() {
    return horizon;
  }

  /** Returns the loop's reader of later items, or null for a single use. */
  @Nullable ReadAhead readAhead() {
    if (ahead == null && !items.isEmpty()) {
      ahead = new ReadAhead(block, state, items);
    }
    return ahead;
  }

  /** Returns how many items have been opened or skipped. */
  int opened() {
    return opened;
  }
}
