package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.SingleFlight.Flight;
import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.read.PendingResults;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Lease;
import dev.dollhouse.internal.store.Segment;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A miss being rendered. The adapter must end it with {@link #finish} or {@link #fail}. */
public final class BlockRender implements Lookup {
  public static final int MAX_ENTRY_BYTES = 8 << 20;
  public static final int MAX_TAGS = 50_000;

  final Block block;
  final RequestState state;
  final Scope scope;
  final long started;

  /** The start of the key: all that the block declares, as it was at the lookup. */
  final KeyBuilder key;

  /**
   * The cached entry, if this is dev mode's check of a hit. The render is compared with it, and
   * does not replace it.
   */
  @Nullable Entry checked;

  /** Whether its block has stepped aside, so that it only reports to what is around it. */
  boolean isAside;

  /** The entry that was made of this render, even if {@link Admission} turned it away. */
  @Nullable Entry entry;

  /** How long the body took. */
  long nanos;

  private final Engine engine;
  private final KeyFinder keys;
  private final RenderRecorder recorder;
  private final PendingResults lookedUp;
  private final @Nullable Entry stale;
  private @Nullable Flight flight;
  private long beganNanos;
  private MissReason reason = MissReason.NOT_STORABLE;

  BlockRender(
      Block block,
      BlockRunner runner,
      Scope scope,
      PendingResults lookedUp,
      @Nullable Flight flight,
      @Nullable Entry stale) {
    this.block = block;
    this.engine = block.engine;
    this.state = runner.state;
    this.scope = scope;
    this.started = engine.now();
    this.keys = runner.keys(scope);
    this.key = keys.key().copyUpToMark();
    this.lookedUp = lookedUp;
    this.flight = flight;
    this.stale = stale;
    this.recorder = new RenderRecorder(engine, state, scope, block);
    // Only the results of calls are worth reusing. Any other read gives the same result when it is
    // made again, and that is quicker than searching for it.
    recorder.reads().reuse(lookedUp.holdsCalls() ? lookedUp : null);
    if (keys.obstacle() != null) {
      recorder.refuseAlone(keys.obstacle());
    }
  }

  /** Makes this render dev mode's check of a hit. If it throws, the cached entry is served. */
  BlockRender checking() {
    checked = stale;
    return this;
  }

  void begin() {
    engine.environment().beforeRender();
    state.push(recorder);
    if (checked != null) {
      block.stats.countHits(1);
    }
    beganNanos = System.nanoTime();
  }

  /** Returns where to report what the body does. */
  public RenderRecorder recorder() {
    return recorder;
  }

  /**
   * Cuts the body's output into segments. Returns null if the body altered a placeholder instead of
   * just writing it. The adapter must then render the body once more, with the real holes and
   * tokens, and that render is not stored.
   */
  public @Nullable List<Segment> segmentsOf(String text) {
    List<Segment> segments = recorder.segmentsOf(text);
    if (segments == null) {
      block.takesPlaceholders = false;
      recorder.stopPlaceholders();
      recorder.refuse(
          new NotCached.Unsupported(
              "it alters, tests or keeps a hole, CSRF token or nonce",
              "Only write it to the page, or move it out of the block."));
      recorder.reads().reuse(new PendingResults(recorder.reads().trace(), lookedUp));
    }
    return segments;
  }

  /**
   * Cuts the output of a body that ended early. Returns no segments if a placeholder in it is
   * incomplete.
   */
  public List<Segment> segmentsSoFar(String text) {
    return state.hasPlaceholders()
        ? requireNonNullElse(state.placeholders().split(text, new BitSet()), List.of())
        : List.of(new Segment.Text(text));
  }

  /** Returns what the key of a stored render is made of. The request state must be muted. */
  public List<Render.Part> parts() {
    return new KeyParts(this).list();
  }

  /** Returns the entry of a finished render, or null if it may not be stored. */
  public @Nullable Entry entry() {
    return entry;
  }

  /** Tells whether the body has been given a placeholder. */
  public boolean gavePlaceholders() {
    return recorder.gavePlaceholders();
  }

  /**
   * Declares early that this render will not be stored. Waiting requests go on, and the body gets
   * real tokens from now on.
   */
  public void giveUp() {
    recorder.refuse(NotCached.NOTHING_TO_FIX);
    recorder.stopPlaceholders();
    end(false);
  }

  /**
   * Stores the output if that is safe, and hands its reads to the block around it.
   *
   * @return null if it is stored, or else why not
   */
  @CanIgnoreReturnValue
  public @Nullable NotCached finish(List<Segment> segments, Policy policy) {
    nanos = System.nanoTime() - beganNanos;
    block.addRenderTime(nanos);
    state.pop(recorder);
    state.mute();
    NotCached refusal = NotCached.NOTHING_TO_FIX;
    try {
      checkDeclared();
      refusal = new EntryWriter(this).store(segments, policy);
      return refusal;
    } catch (RuntimeException | Error e) {
      recorder.refuse(NotCached.NOTHING_TO_FIX);
      throw e;
    } finally {
      state.unmute();
      end(refusal == null || refusal.equals(NotCached.NOT_ADMITTED));
      countMiss(NotCached.NOT_ADMITTED.equals(refusal) ? MissReason.NOT_ADMITTED : reason);
    }
  }

  private void countMiss(MissReason why) {
    if (checked == null) {
      block.tally.missed(isAside ? MissReason.STEPPED_ASIDE : why, started);
    }
  }

  /**
   * Refuses the render if a value in {@code key} has changed since the lookup. Another thread may
   * have edited the model, and the output could then show either state.
   */
  private void checkDeclared() {
    if (recorder.refusal() == null
        && scope.repeatsCalls()
        && !Iterables.all(scope.key(), engine.shapes::isConstant)
        && !(keys.addDeclared(scope) && keys.key().holds(key.identity(), key.version()))) {
      recorder.refuse(NotCached.NOTHING_TO_FIX);
    }
    keys.forget();
  }

  /**
   * Ends a render that threw.
   *
   * @param error null if it was cut short without one
   * @return the stale entry to write instead, or null if the error must go on
   */
  public @Nullable List<Segment> fail(@Nullable Throwable error) {
    block.threw = true;
    countMiss(error == null ? MissReason.NOT_STORABLE : MissReason.FAILED);
    state.pop(recorder);
    state.mute();
    try {
      if (error instanceof Exception
          && stale != null
          && engine.replica.holds(stale.stamp())
          && engine.now() < stale.lifetime().keepUntil()) {
        engine.warnings.once(
            List.of(block.spec.place(), error.getClass()),
            () -> block.spec.place() + " failed to render, so its stale entry is served: " + error);
        block.serve(stale, lookedUp.trace(), keys.narrowedBy(), state, scope);
        return stale.segments();
      }
      // A block around this one may catch the error, and must not keep what it made of it.
      recorder.refuse(NotCached.NOTHING_TO_FIX);
      return null;
    } finally {
      state.unmute();
      end(false);
    }
  }

  private void end(boolean stored) {
    if (block.storing != stored) {
      block.storing = stored;
    }
    if (flight != null) {
      engine.singleFlight.complete(flight);
      flight = null;
    }
  }

  /** Stores the entry that {@link EntryWriter} made of this render. */
  void write(Entry entry, @Nullable Input narrowedBy) {
    if (checked == null) {
      reason = engine.missClassifier.reasonFor(entry, started);
      block.tally.keepsFor(entry.lifetime().keepUntil() - started);
    }
    if (checked == null && Narrowing.VISITOR_ONCE.equals(narrowedBy)) {
      writeWhenRequestEnds(entry);
    } else if (checked == null) {
      writeNow(entry, narrowedBy != null);
    }
  }

  /**
   * Delays storing a {@link Narrowing#VISITOR_ONCE} entry until the request ends. Only then is it
   * known that the request did not use the block a second time.
   */
  private void writeWhenRequestEnds(Entry entry) {
    Flight first = flight;
    flight = null;
    var second = new Flight(entry.key(), state, block);
    engine.singleFlight.join(second, Stamp.LONG_AGO);
    state.atEnd(
        () -> {
          if (!block.narrowing.repeats()) {
            writeNow(entry, true);
          }
          engine.singleFlight.complete(second);
          if (first != null) {
            engine.singleFlight.complete(first);
          }
        });
  }

  private void writeNow(Entry entry, boolean narrowed) {
    if (engine.isOn() && state.isCacheable()) {
      engine.put(entry, false);
      block.stats.countStored(entry.weight());
      if (block.reader.isShared(narrowed)) {
        share(entry);
      }
    }
  }

  private void share(Entry entry) {
    BooleanSupplier confirmed = scope.confirmation();
    if (confirmed == null) {
      block.reader.share(this, entry);
      return;
    }
    Lease lease = flight == null ? null : flight.takeLease();
    state.atEnd(
        () -> {
          if (confirmed.getAsBoolean()) {
            block.reader.share(this, entry);
          }
          if (lease != null) {
            lease.release();
          }
        });
  }
}
