package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.Lazy;
import dev.dollhouse.internal.read.Comparison;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Trace;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import dev.dollhouse.internal.store.PlainValues;
import dev.dollhouse.internal.store.Segment;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Collects all that one render does: its reads, tags, side effects and reasons not to be stored.
 *
 * <p>The adapter reports the template's expressions to {@link #reads}. The request's wrappers,
 * Hibernate and the inner blocks report here what other code does.
 *
 * <p>While the application's code runs in a call that every hit repeats, nothing that it does
 * matters to this render, since the call's result is keyed. The reports then go to a {@link
 * RepeatedCall}, which is why most methods start by testing {@link #call}.
 */
public final class RenderRecorder {
  private final Engine engine;
  private final RequestState state;
  private final Scope scope;
  private final @Nullable Block block;
  private final @Nullable RenderRecorder outer;
  private final int depth;
  private final ReadRecorder reads;
  private final long otherThreadsFrom;
  private final List<Dependencies> dependencies = new ArrayList<>(0);
  private final List<DataReads.Query> queries = new ArrayList<>(0);
  private @Nullable BodyWrites writes;
  private Map<Input, Segment> effects = Map.of();

  /** Set while a call runs that a hit makes again. All reports go to it. */
  private @Nullable RepeatedCall call;

  /** The numbers of the placeholders that the body was given. */
  private @Nullable BitSet issued;

  private boolean takesPlaceholders;

  /** Whether a placeholder went somewhere that outlives the render. */
  private boolean leakedPlaceholder;

  private volatile @Nullable NotCached refusal;

  /**
   * Starts to record.
   *
   * @param block null for a loader, which is not a block
   */
  RenderRecorder(Engine engine, RequestState state, Scope scope, @Nullable Block block) {
    this.engine = engine;
    this.state = state;
    this.scope = scope;
    this.block = block;
    this.outer = state.top();
    this.depth = state.depth() + 1;
    // A block may wait for a future that the controller started, so other threads' reads count from
    // the start of the request.
    this.otherThreadsFrom =
        block != null ? state.otherThreadsFrom : state.engine().otherThreads.sequence();
    this.takesPlaceholders =
        block != null && block.takesPlaceholders && (outer == null || outer.takesPlaceholders);
    this.reads = new ReadRecorder(engine, state, this, block);
  }

  /** Returns where to report the template's expressions. */
  public ReadRecorder reads() {
    return reads;
  }

  public Scope scope() {
    return scope;
  }

  /** Returns every input that has been read so far. */
  public Set<Input> inputs() {
    return reads.keys().inputs().collect(Collectors.toSet());
  }

  @Nullable RenderRecorder outer() {
    return outer;
  }

  int depth() {
    return depth;
  }

  /** Records that code read an input whose value the body cannot change. */
  public void saw(Input input) {
    if (call != null) {
      call.saw(input);
      call.report(render -> render.saw(input));
    } else if (!scope.covers(input)) {
      reads.saw(input);
    }
  }

  /** Records that code read a value and may use any of it. Returns what to give that code. */
  @CanIgnoreReturnValue
  public @Nullable Object read(Input input, @Nullable Object value) {
    Input own = own(input);
    if (isToken(own, value)) {
      return token(own, value);
    } else if (call != null) {
      call.read(input);
      call.report(render -> render.read(input, value));
    } else {
      Result variable = reads.variable(own, value);
      reads.whole(variable);
      return variable.value() == value ? scope.handOut(variable) : value;
    }
    return value;
  }

  /** Records that code ran which a hit does not repeat, and which may depend on thread-locals. */
  public void ranUnseenCode() {
    if (call != null) {
      call.report(RenderRecorder::ranUnseenCode);
    } else {
      reads.ranUnseenCode();
    }
  }

  /** Tells whether the application's code is running in a call that a hit makes again. */
  public boolean isInRepeatedCall() {
    return call != null;
  }

  /**
   * Runs a call that a use of this block, or of one inside it, makes on every request.
   *
   * @param associations for an entity's getter, those of the entity that are not loaded. A getter
   *     that loads one is skipped, like any read beneath it.
   */
  @Nullable Object repeat(
      Operation operation, Scope caller, List<Object> associations, Callable<@Nullable Object> code)
      throws Exception {
    RepeatedCall around = call;
    var own = new RepeatedCall();
    associations.forEach(state.loads()::markUnloaded);
    call = own;
    try {
      Object result = code.call();
      // The code has made something else of a token, such as its length.
      leakedPlaceholder |=
          own.hasPlaceholder()
              && result != null
              && engine.shapes.isScalar(result)
              && !state.holdsPlaceholder(result);
      return result;
    } finally {
      call = around;
      if (block != null && associations.stream().anyMatch(Lazy::isLoaded)) {
        block.loadingGetters.add(operation);
        own.reportTo(this);
      } else {
        own.handOver(operation, this, caller);
      }
      if (block != null && own.isPersonal()) {
        block.costlyCalls.markPersonal(operation);
      }
    }
  }

  /**
   * Sends all reports to a {@link RepeatedCall} from now on. A lazy value's load uses this, to
   * replay them to each render that uses the value.
   */
  void reportOnlyTo(RepeatedCall reports) {
    call = reports;
  }

  boolean canRepeatReadsOf(Scope inner) {
    return call == null && inner.templates() == scope.templates();
  }

  boolean isToken(Input input, @Nullable Object value) {
    return isTokenName(input) && !isLocal(input, value);
  }

  private boolean isTokenName(Input input) {
    return (input.kind() == Kind.ATTRIBUTE
            || (input.kind() == Kind.VARIABLE && scope.variablesAreAttributes()))
        && engine.settings().tokenAttributes().contains(input.name());
  }

  /** Returns what to give the body instead of a token. */
  @Nullable Object token(Input input, @Nullable Object value) {
    saw(new Input(Kind.TOKEN, input.name()));
    return value == null ? null : Tokens.handOut(state, this, input.name(), value);
  }

  /** Tells whether this block or one around it gave an attribute the value. */
  boolean isLocal(Input attribute, @Nullable Object value) {
    Input own = own(new Input(Kind.ATTRIBUTE, attribute.name()));
    return !scope.keepsEffects()
        && (scope.local(own) != null
            || defines(own, value)
            || (outer != null && outer.isLocal(attribute, value)));
  }

  /**
   * Tells whether the body itself set an input to this value, so that the value did not come from
   * outside.
   */
  boolean defines(Input input, @Nullable Object value) {
    return (writes != null && writes.defines(input, value)) || scope.definedInside(input, value);
  }

  /** Tells whether an input has a value at this moment that it did not have before the body. */
  boolean hasDefined(Input input) {
    Input own = own(input);
    return scope.local(own) != null
        || defines(own, state.unwatched(() -> state.value(engine, scope, own)));
  }

  private Input own(Input input) {
    return input.kind() == Kind.ATTRIBUTE && scope.variablesAreAttributes()
        ? Input.variable(input.name())
        : input;
  }

  /** Tells whether holes and slots are being kept for later. If not, the render is not stored. */
  public boolean takesPlaceholders() {
    return takesPlaceholders;
  }

  boolean gavePlaceholders() {
    return takesPlaceholders && issued != null;
  }

  /** Hands out real holes and tokens from now on, and forgets the changes that were to be kept. */
  void stopPlaceholders() {
    takesPlaceholders = false;
    effects = Map.of();
  }

  String placeholder(Segment segment) {
    int number = state.placeholders().issue(segment);
    issued = issued == null ? new BitSet() : issued;
    issued.set(number);
    if (call != null) {
      call.gotPlaceholder();
    }
    return state.placeholders().text(number);
  }

  /**
   * Checks whether a read has computed something from a placeholder, such as its length. The real
   * token would have given another result, so the render cannot be stored. Concatenating, and
   * testing for equality or emptiness, do no harm.
   */
  void derived(Operation operation, @Nullable Object[] arguments, @Nullable Object result) {
    if (issued != null
        && Arrays.stream(arguments).anyMatch(state::holdsPlaceholder)
        && !state.holdsPlaceholder(result)
        && operation != Comparison.EQUALITY
        && !operation.toString().contains("isEmpty")) {
      leakedPlaceholder = true;
    }
  }

  /** Cuts the body's output into segments, or returns null if the body altered a placeholder. */
  @Nullable List<Segment> segmentsOf(String text) {
    List<Segment> segments = List.of(new Segment.Text(text));
    if (state.hasPlaceholders() && takesPlaceholders) {
      segments =
          leakedPlaceholder
              ? null
              : state.placeholders().split(text, requireNonNullElseGet(issued, BitSet::new));
    }
    return segments == null || effects.isEmpty()
        ? segments
        : ImmutableList.copyOf(Iterables.concat(segments, effects.values()));
  }

  /** Returns the request attributes that the body removed although they were absent. */
  public Set<String> removedAttributes() {
    return writes == null ? Set.of() : writes.removedWhileAbsent();
  }

  /** Records a change that the body leaves behind, so that a hit can make it again. */
  public void assign(Input target, @Nullable Object value) {
    if (call != null) {
      call.report(render -> render.assign(target, value));
    } else if (scope.keepsEffects()) {
      return;
    } else if (PlainValues.isPlain(value)) {
      effects = effects.isEmpty() ? new LinkedHashMap<>() : effects;
      effects.put(target, new Segment.Effect(target, value));
      leakedPlaceholder |= state.holdsPlaceholder(value);
    } else {
      refuseAlone(
          new NotCached.SideEffect(
              "it leaves `" + target.variable() + "` set to an object",
              "Remove it at the end of the block, or set it before."));
      leakedPlaceholder |= value instanceof Proxy;
    }
  }

  /** Records that the body is about to write an input that outlives it, and must put it back. */
  public void write(Input input, @Nullable Object before, @Nullable Object after) {
    Input own = own(input);
    if (call != null) {
      call.report(render -> render.write(input, before, after));
    } else if (!scope.keepsEffects()) {
      if (before == after) {
        // No change this time, but it would be one for a request that came with another value.
        read(own, before);
      }
      leakedPlaceholder |= state.holdsPlaceholder(after);
      writes = writes != null ? writes : new BodyWrites();
      writes.add(own, before, after);
    } else if (after != before && isTokenName(own)) {
      refuse(
          new NotCached.SideEffect(
              "it makes its own `" + input.name() + "`", "Make it in a filter."));
    }
  }

  /** Refuses the render for each input that it left changed, and tells the block around it. */
  void checkWrites() {
    if (writes == null) {
      return;
    }
    writes
        .originals()
        .forEach(
            (input, original) -> {
              Object now = state.value(engine, scope, input);
              if (now != original) {
                refuseAlone(
                    new NotCached.SideEffect(
                        "it sets `" + input.name() + "`", "Set it before the block."));
                if (outer != null) {
                  outer.write(new Input(Kind.ATTRIBUTE, input.name()), original, now);
                }
              }
            });
  }

  /** Keeps this render, and those around it, out of the store. */
  public void refuse(NotCached why) {
    refuse(why, true);
  }

  /**
   * Like {@link #refuse}, but a guest page around the blocks is still stored. It is for a side
   * effect that a page's entry keeps and a block's does not.
   */
  public void refuseBlocks(NotCached why) {
    refuse(why, false);
  }

  /** Only the innermost block warns. A page around it still gives the cause in its header. */
  private void refuse(NotCached why, boolean evenIfEffectsAreKept) {
    RepeatedCall running = call;
    if (running != null && state.isOwnThread()) {
      running.report(render -> render.refuse(why, evenIfEffectsAreKept));
    } else if (evenIfEffectsAreKept || !scope.keepsEffects()) {
      refuseAlone(why);
      if (outer != null) {
        outer.refuse(new NotCached.NothingToFix(why.summary()), evenIfEffectsAreKept);
      }
    }
  }

  /** Keeps this render out of the store. A block around it may still be stored. */
  public void refuseAlone(NotCached why) {
    if (refusal == null || !(why instanceof NotCached.NothingToFix)) {
      refusal = why;
    }
  }

  public @Nullable NotCached refusal() {
    return refusal;
  }

  /** Ends the entry within a time, whatever its {@code ttl}. */
  public void expireWithin(Duration time) {
    long deadline = engine.now() + time.toMillis();
    dependOn(Dependencies.onData(List.of(), Long.MAX_VALUE, deadline, Long.MAX_VALUE));
  }

  /** Records that the output holds a link. */
  public void linked() {
    dependOn(Dependencies.LINKS);
  }

  /** Records a template that the body included. */
  public void include(String template, String digest) {
    dependOn(Dependencies.onTemplate(template, digest));
  }

  /** Adds tags to this render, and so to those around it. */
  public void tag(Collection<String> tags) {
    dependOn(Dependencies.onTags(List.copyOf(tags)));
  }

  /** Tags this render with the loaded models that a value leads to when the render ends. */
  public void tagFrom(@Nullable Object value) {
    if (call != null) {
      call.report(render -> render.tagFrom(value));
    } else {
      reads.tags().addAllIn(value);
    }
  }

  /** Tags this render with a query when the render ends. */
  void ran(DataReads.Query query) {
    if (call != null) {
      call.report(render -> render.ran(query));
    } else {
      queries.add(query);
    }
  }

  void dependOn(Dependencies more) {
    if (call != null) {
      call.report(render -> render.dependOn(more));
    } else if (dependencies.isEmpty() || !dependencies.get(dependencies.size() - 1).equals(more)) {
      dependencies.add(more);
    }
  }

  /** Takes over the reads and dependencies of an inner block, whether that was a hit or a miss. */
  void inherit(Block block, Scope inner, Trace trace, Dependencies its) {
    new InnerReads(this, inner).take(block.declared, trace);
    if (inner.templates() == scope.templates()) {
      dependOn(its);
    } else {
      inner.tellPageOf(its.templates().keySet());
      dependOn(its.withoutTemplates());
    }
  }

  /** Returns all that it depends on, beginning with its own. The body must have ended. */
  Dependencies dependencies(Dependencies own) {
    if (!queries.isEmpty()) {
      dependencies.add(KnownTags.of(queries).asDependencies());
      queries.clear();
    }
    OtherThreads others = state.engine().otherThreads;
    if (others.sequence() != otherThreadsFrom && (block == null || reads.keys().skipsWork())) {
      dependencies.add(others.since(otherThreadsFrom, state.token()).asDependencies());
    }
    return own.merge(dependencies);
  }
}
