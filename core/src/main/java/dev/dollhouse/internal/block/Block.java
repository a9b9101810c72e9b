package dev.dollhouse.internal.block;

import static dev.dollhouse.internal.block.EntryReader.isFresh;

import com.google.common.collect.Maps;
import dev.dollhouse.internal.block.SingleFlight.Flight;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.purge.Tags;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One place that caches.
 *
 * <p>On a miss, a {@link BlockRender} records each input that the body reads, and the block adds
 * those to its {@link Learned} set. The entry is stored under the names and values of the whole
 * set. Whoever computes the same key therefore has the same value for everything that render read,
 * and would have rendered the same, whatever this or any other node has learned since.
 */
public final class Block {
  static final int MAX_NESTING = 64;
  private static final int MAX_WAITS = 3;

  final Engine engine;
  final BlockSpec spec;
  final String tag;
  final EntryReader reader;

  /** The inputs that are in every key, read or not. */
  final List<Input> declared;

  /** Whether a request has met it twice while it was narrowed, which ends its narrowing. */
  volatile boolean repeats;

  /** Whether its last render was stored, so that waiting for the next is worth it. */
  volatile boolean storing = true;

  /** False once its body has altered a placeholder, so that it is not rendered twice each time. */
  volatile boolean takesPlaceholders = true;

  /** Whether it has learned from a render on this node. */
  volatile boolean hasRendered;

  /**
   * Whether a key has ever changed while its entry was rendered. Until then, comparing the keys
   * before and after a render is enough, and the inputs need no {@link Print} each.
   */
  volatile boolean keyHasMoved;

  private volatile Learned learned;

  Block(Engine engine, BlockSpec spec) {
    this.engine = engine;
    this.spec = spec;
    this.tag = Tags.normalize(spec.name());
    Stream<Input> forAll =
        engine.settings().partsForAll().stream().map(name -> new Input(Input.Kind.PART, name));
    this.declared = Stream.concat(spec.vary().stream(), forAll).distinct().toList();
    Key id = Key.digestOf(List.of(engine.settings().release(), spec.source().toString()));
    this.learned = new Learned(id, Maps.toMap(declared, input -> 0), Set.of());
    this.reader = new EntryReader(this);
  }

  /** Tells whether this request may use the cache. If not, render without opening the block. */
  public boolean isOpenTo(RequestState state) {
    if (state.depth() >= MAX_NESTING) {
      warn(
          "it is nested in "
              + MAX_NESTING
              + " other blocks, which is the limit. The blocks around it still cache its output.");
      return false;
    }
    boolean open = engine.isOn() && state.isCacheable();
    if (!open) {
      for (Observer observer : engine.observers) {
        observer.bypassed(this);
      }
    }
    return open;
  }

  /** Warns that the block is not cached, once for each cause. The cause ends with the fix. */
  public void warn(String causeAndFix) {
    if (engine.isOn() || engine == Engine.absent()) {
      warn(causeAndFix, () -> spec.place() + " is not cached because " + causeAndFix);
    }
  }

  /**
   * Gives a warning that starts with the place, once for each subject. In dev mode it is a finding.
   */
  void warn(Object subject, Supplier<String> message) {
    Observer.Inspector inspector = engine.inspector;
    if (inspector != null) {
      inspector.warn(this, subject, message.get());
    } else {
      engine.warnings.once(List.of(spec.place(), subject), message);
    }
  }

  public BlockSpec spec() {
    return spec;
  }

  /** Finds the entry, waits for a request that is rendering it, or starts to capture it. */
  public Lookup open(RequestState state, Scope scope) {
    Learned known = learned;
    Slot slot = null;
    if (engine.inspector == null) {
      state.mute();
      try {
        KeyBuilder keys = KeyBuilder.of(this, known, state, scope);
        Entry entry = reader.fresh(keys, state, scope, engine.now(), engine.replica.horizon());
        if (entry != null) {
          return new Lookup.Hit(serve(entry, known, state, scope));
        }
        slot = keys.slot();
      } finally {
        state.unmute();
      }
    }
    return open(state, scope, known, slot, false);
  }

  /**
   * Opens a use that is not a plain hit.
   *
   * @param slot what it was keyed to with the known inputs, if it has been
   * @param picked whether it is a loop's item that dev mode wants rendered again
   */
  Lookup open(RequestState state, Scope scope, Learned known, @Nullable Slot slot, boolean picked) {
    state.mute();
    BlockRender capture;
    try {
      Lookup lookup = lookUp(state, scope, known, slot, picked);
      if (!(lookup instanceof BlockRender started)) {
        return lookup;
      }
      capture = started;
    } finally {
      state.unmute();
    }
    capture.begin();
    return capture;
  }

  /** Reads the entries of a loop's items in one batch. */
  public LoopBatch openAll(RequestState state, List<? extends Scope> items) {
    return new LoopBatch(this, state, items);
  }

  /** Finds a fresh entry without waiting or starting a capture. */
  public Lookup.@Nullable Hit peek(RequestState state, Scope scope) {
    return state.unwatched(
        () -> {
          Learned known = learned;
          Slot slot = KeyBuilder.of(this, known, state, scope).slot();
          long now = engine.now();
          Entry entry = reader.find(slot, state, scope, now);
          return isFresh(entry, now) ? new Lookup.Hit(serve(entry, known, state, scope)) : null;
        });
  }

  private Lookup lookUp(
      RequestState state, Scope scope, Learned keyedWith, @Nullable Slot keyed, boolean picked) {
    Observer.Inspector inspector = engine.inspector;
    long start = inspector == null ? 0 : System.nanoTime();
    for (int waits = 0; ; waits++) {
      Learned known = learned;
      Slot slot =
          waits == 0 && keyed != null && keyedWith == known
              ? keyed
              : KeyBuilder.of(this, known, state, scope).slot();
      if (slot.isNarrowed() && state.requestReads.metNarrowed(this)) {
        repeats = true;
        continue;
      }
      Key key = slot.key();
      long now = engine.now();
      if (key == null) {
        return new BlockRender(this, state, scope, known, slot, now, null, null);
      }
      Entry entry = reader.near(slot, state, scope, now);
      if (!isFresh(entry, now)) {
        var mine = new Flight(key, state);
        Flight running = engine.singleFlight.join(mine);
        if (running == mine) {
          BlockRender capture = null;
          try {
            // The render before this one may have ended between the read and the join. A loop has
            // asked the shared store for all its items already.
            entry =
                spec.loop()
                    ? reader.near(slot, state, scope, now)
                    : reader.find(slot, state, scope, now);
            if (!isFresh(entry, now) && (waits >= MAX_WAITS || known == learned)) {
              capture = new BlockRender(this, state, scope, known, slot, now, mine, entry);
              return capture;
            }
          } finally {
            if (capture == null) {
              engine.singleFlight.complete(mine);
            }
          }
          if (!isFresh(entry, now)) {
            continue;
          }
        } else if (entry == null) {
          if (waits < MAX_WAITS && storing && running.await(state)) {
            continue;
          }
          return new BlockRender(this, state, scope, known, slot, engine.now(), null, null);
        }
      }
      if (inspector != null) {
        inspector.lookedUp(this, System.nanoTime() - start);
        if (isFresh(entry, now)
            && (spec.loop() ? picked : inspector.rechecks(this, state, entry))) {
          return new BlockRender(this, state, scope, known, slot, now, null, entry).checking();
        }
      }
      if (slot.isNarrowed()) {
        state.requestReads.meetNarrowed(this);
      }
      return new Lookup.Hit(serve(entry, known, state, scope));
    }
  }

  /** Counts a hit and hands its needs to the block around it. The request state must be muted. */
  List<Segment> serve(Entry entry, Learned known, RequestState state, Scope scope) {
    state.stats().hit();
    for (Observer observer : engine.observers) {
      observer.hit(this, state, entry);
    }
    RenderRecorder outer = state.top();
    if (outer != null) {
      handOut(entry, known, scope, outer);
    }
    return entry.segments();
  }

  private static void handOut(Entry entry, Learned known, Scope scope, RenderRecorder outer) {
    for (Input input : entry.inputs()) {
      outer.inherit(scope, input, (known.flagsOf(input) & Learned.CHANGED) != 0);
    }
    if (entry.hasLinks()) {
      outer.linked();
    }
    Stamp stamp = entry.stamp();
    outer.inherit(scope, stamp.tags(), entry.templates(), entry.lifetime(), stamp.began());
  }

  Learned learned() {
    return learned;
  }

  /** Publishes what a render added to an earlier set, keeping what others added meanwhile. */
  void learn(Learned from, Learned to) {
    if (from != to) {
      synchronized (this) {
        learned = learned == from ? to : learned.mergedWith(to);
      }
    }
    if (!hasRendered) {
      hasRendered = true;
    }
  }
}
