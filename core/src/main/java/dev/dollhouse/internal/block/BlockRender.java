package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.SingleFlight.Flight;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Segment;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A miss being rendered. The adapter must end it with {@link #finish} or {@link #fail}. */
public final class BlockRender implements Lookup {
  public static final int MAX_ENTRY_BYTES = 8 << 20;
  public static final int MAX_TAGS = 50_000;

  /** The slot that the lookup found no entry in. */
  final Slot opened;

  final long started;
  final @Nullable Print keyAtStart;

  /** The entry that this render only checks, and that stays in its slot. */
  @Nullable Entry checked;

  /** How long the body took, if anyone is listening. */
  long nanos;

  private final Block block;
  private final Engine engine;
  private final RequestState state;
  private final Scope scope;
  private final RenderRecorder reads;
  private final @Nullable Entry stale;
  private @Nullable Flight flight;
  private long beganNanos;

  BlockRender(
      Block block,
      RequestState state,
      Scope scope,
      Learned known,
      Slot opened,
      long started,
      @Nullable Flight flight,
      @Nullable Entry stale) {
    this.block = block;
    this.engine = block.engine;
    this.state = state;
    this.scope = scope;
    this.opened = opened;
    this.started = started;
    this.flight = flight;
    this.stale = stale;
    this.reads = new RenderRecorder(engine, state, scope, block.spec.ignore());
    // A page's key moves in the ordinary course of things, as when it starts a session.
    boolean keyHoldsAll =
        opened.obstacle() == null
            && known.isPlain
            && block.hasRendered
            && !block.keyHasMoved
            && !scope.isPage();
    reads.inOpeningKey = keyHoldsAll ? known : null;
    this.keyAtStart =
        keyHoldsAll || scope.key().isEmpty() ? null : Print.ofKey(engine, state, scope);
  }

  /** Makes this a render of what is a hit, which is served if the render throws. */
  BlockRender checking() {
    checked = stale;
    return this;
  }

  void begin() {
    engine.environment().beforeRender();
    reads.takesPlaceholders &= block.takesPlaceholders;
    state.push(reads);
    beganNanos = engine.observers.length == 0 ? 0 : System.nanoTime();
  }

  /** Returns where to report what the body reads. */
  public RenderRecorder reads() {
    return reads;
  }

  /**
   * Cuts the body's output into segments. Returns null, at most once, if the body did more with a
   * hole or token than write it: the adapter must then render it again, and it gets the real ones.
   */
  public @Nullable List<Segment> segmentsOf(String text) {
    List<Segment> segments = List.of(new Segment.Text(text));
    if (state.hasPlaceholders() && reads.takesPlaceholders) {
      segments =
          reads.leakedPlaceholder
              ? null
              : state.placeholders().split(text, requireNonNullElseGet(reads.issued, BitSet::new));
      if (segments == null) {
        block.takesPlaceholders = false;
        reads.takesPlaceholders = false;
        reads.effects = Map.of();
        reads.refuse(
            "it alters, tests or keeps a hole, CSRF token or nonce. Only write it to the page, or move it out of the block.");
        return null;
      }
    }
    return reads.effects.isEmpty()
        ? segments
        : ImmutableList.copyOf(Iterables.concat(segments, reads.effects.values()));
  }

  /**
   * Cuts the output of a body that did not end. It is dropped if a placeholder in it is not whole.
   */
  public List<Segment> segmentsSoFar(String text) {
    return state.hasPlaceholders()
        ? requireNonNullElse(state.placeholders().split(text, new BitSet()), List.of())
        : List.of(new Segment.Text(text));
  }

  /** Tells whether the body has been given a placeholder. */
  public boolean gavePlaceholders() {
    return reads.takesPlaceholders && reads.issued != null;
  }

  /**
   * Lets waiting requests go on and hands out real tokens, for a render that will not be stored.
   */
  public void giveUp() {
    reads.refuse("");
    reads.takesPlaceholders = false;
    end(false);
  }

  /**
   * Stores the output if that is safe, and hands its needs to the block around it.
   *
   * @return null if it is stored, or else why not, which is empty if there is nothing to fix
   */
  @CanIgnoreReturnValue
  public @Nullable String finish(List<Segment> segments, Policy policy) {
    nanos = beganNanos == 0 ? 0 : System.nanoTime() - beganNanos;
    state.pop(reads);
    state.mute();
    boolean stored = false;
    try {
      stored = new EntryWriter(this, block, state, scope).store(segments, policy);
      return stored ? null : requireNonNullElse(reads.refusal, "");
    } catch (RuntimeException | Error e) {
      reads.refuse("");
      throw e;
    } finally {
      state.unmute();
      end(stored);
    }
  }

  /**
   * Ends a render that threw.
   *
   * @param error null if it was cut short without one
   * @return the stale entry to write instead, or null if the error must go on
   */
  public @Nullable List<Segment> fail(@Nullable Throwable error) {
    state.pop(reads);
    state.mute();
    try {
      if (error instanceof Exception
          && stale != null
          && engine.replica.holds(stale.stamp())
          && engine.now() < stale.lifetime().keepUntil()) {
        engine.warnings.once(
            List.of(block.spec.place(), error.getClass()),
            () -> block.spec.place() + " failed to render, so its stale entry is served: " + error);
        return block.serve(stale, block.learned(), state, scope);
      }
      // A block around this one may catch the error, and must not keep what it made of it.
      reads.refuse("");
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
  void write(Entry entry, Slot slot) {
    if (checked == null && slot.isNarrowed()) {
      writeWhenRequestEnds(entry, slot);
    } else if (checked == null) {
      writeNow(entry, slot);
    }
  }

  /** Only then is it known that the request did not meet the block a second time. */
  private void writeWhenRequestEnds(Entry entry, Slot slot) {
    Flight first = flight;
    flight = null;
    var second = new Flight(entry.key(), state);
    engine.singleFlight.join(second);
    state.atEnd(
        () -> {
          if (!block.repeats) {
            writeNow(entry, slot);
          }
          engine.singleFlight.complete(second);
          if (first != null) {
            engine.singleFlight.complete(first);
          }
        });
  }

  private void writeNow(Entry entry, Slot slot) {
    if (engine.isOn() && state.isCacheable()) {
      block.reader.put(entry, slot);
    }
  }
}
