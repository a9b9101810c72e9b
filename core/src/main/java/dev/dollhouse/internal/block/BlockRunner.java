package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.SingleFlight.Flight;
import dev.dollhouse.internal.read.PendingResults;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import dev.dollhouse.internal.store.Store;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes one request through one meeting with a block: the block once, or each item of a cached
 * loop. The dialect, the tags and the page filter all use it.
 *
 * <p>An adapter that can call its body uses {@link #run}. One that cannot, as a JSP tag, calls
 * {@link #open} and then ends the {@link BlockRender} that it is given.
 */
public final class BlockRunner {
  /** Items that each teach the block new reads must not each cost a round trip. */
  private static final int MAX_BATCHES = 3;

  final RequestState state;
  private final Block block;
  private final Engine engine;
  private final List<? extends Scope> items;
  private @Nullable KeyFinder keys;

  /** The time of the lookups since other code last ran, or zero. */
  private long now;

  private long horizon;

  /** Formatting tags set the response's locale in each item, which changes it only once. */
  private Segment.@Nullable Effect lastLocale;

  private int opened;
  private int batches;

  /** For each item that was keyed ahead of its turn, the results of the calls that that made. */
  private @Nullable PendingResults @Nullable [] ahead;

  private @Nullable BitSet fetched;

  /** Renders a block's body. */
  public interface Body {
    /** Starts to report to a render, and returns how long that may be kept. */
    Policy begin(RenderRecorder recorder);

    /** Returns the body's output. It may be asked twice. */
    String render();

    /** Stops reporting. */
    default void end() {}
  }

  /** Takes the items of a loop, which have to be opened in this order, or none for a single use. */
  public BlockRunner(Block block, RequestState state, List<? extends Scope> items) {
    this.block = block;
    this.engine = block.engine;
    this.state = state;
    this.items = items;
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
    PendingResults pending = ahead == null ? null : ahead[opened];
    opened++;
    Lookup lookup;
    state.mute();
    state.lookups++;
    try {
      lookup = block.open(this, scope, pending != null ? pending : ofOuter());
    } finally {
      state.lookups--;
      state.unmute();
    }
    if (lookup instanceof BlockRender render) {
      disturb();
      lastLocale = null;
      render.begin();
    } else if (opened >= items.size()) {
      state.keepKeyFinder(requireNonNull(keys));
      keys = null;
      disturb();
    } else if (changesInputs(((Lookup.Hit) lookup).segments())) {
      disturb();
    }
    return lookup;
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
          Entry entry = findAnywhere(scope, null, now());
          return EntryReader.isFresh(entry, now())
              ? new Lookup.Hit(
                  block.serve(entry, finder.trace(), finder.narrowedBy(), state, scope))
              : null;
        });
  }

  /** Notes that the application's code runs before the next item, as for one that is not cached. */
  public void disturb() {
    now = 0;
    if (keys != null) {
      keys.forget();
    }
  }

  /** The lookup of a block around this one has made this one's reads too. */
  private @Nullable PendingResults ofOuter() {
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

  /**
   * Returns the best entry that any node has for the key just made, which may be stale.
   *
   * @param flight is ended if this throws
   */
  @Nullable Entry findAnywhere(Scope scope, @Nullable Flight flight, long time) {
    KeyFinder finder = keys(scope);
    try {
      Entry near =
          finder.isComplete() ? block.reader.near(finder.key(), state, scope, time, horizon) : null;
      if (!finder.isComplete() || EntryReader.isFresh(near, time) || !mayFetch(finder)) {
        return near;
      }
      Map<Store.Address, Scope> wanted = new LinkedHashMap<>();
      wanted.put(addressOf(finder), scope);
      batches++;
      keyAhead(wanted, time);
      block.reader.fetch(wanted, state, time);
      return block.reader.near(finder.key(), state, scope, time, horizon);
    } catch (RuntimeException | Error e) {
      if (flight != null) {
        engine.singleFlight.complete(flight);
      }
      throw e;
    }
  }

  private boolean mayFetch(KeyFinder finder) {
    return engine.isSharing()
        && block.reader.isShared(finder.narrowedBy() != null)
        && (items.isEmpty()
            || (batches < MAX_BATCHES && (fetched == null || !fetched.get(opened - 1))));
  }

  /**
   * Keys the rest of a loop's items, so that one round trip reads them all. Calls keep their order:
   * none is made early once an item before it may have to run code of its own.
   */
  private void keyAhead(Map<Store.Address, Scope> wanted, long time) {
    if (opened >= items.size()) {
      return;
    }
    @Nullable PendingResults[] results = ahead != null ? ahead : new PendingResults[items.size()];
    ahead = results;
    BitSet asked = fetched != null ? fetched : new BitSet();
    fetched = asked;
    var finder = new KeyFinder(block, state, items.get(opened));
    boolean mayCall = !block.hasHoles;
    for (int i = opened; i < results.length; i++) {
      Scope item = items.get(i);
      PendingResults pending = results[i] != null ? results[i] : ofOuter();
      boolean complete = finder.find(item, pending, mayCall, time);
      if (finder.ranCode()) {
        results[i] = new PendingResults(finder.trace(), pending);
      }
      mayCall &= complete;
      if (complete
          && !asked.get(i)
          && !EntryReader.isFresh(
              block.reader.near(finder.key(), state, item, time, horizon), time)) {
        asked.set(i);
        wanted.put(addressOf(finder), item);
      }
    }
  }

  private static Store.Address addressOf(KeyFinder finder) {
    return new Store.Address(finder.key().identity(), finder.key().version());
  }
}
