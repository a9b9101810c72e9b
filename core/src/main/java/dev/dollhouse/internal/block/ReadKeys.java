package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.CollectionViews;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.InputRead;
import dev.dollhouse.internal.read.Keying;
import dev.dollhouse.internal.read.Member;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.read.Source;
import dev.dollhouse.internal.read.Trace;
import dev.dollhouse.internal.read.TraceWriter;
import dev.dollhouse.internal.store.Input;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses how each value that one render uses goes into its key, and completes that key. */
final class ReadKeys {
  private final Shapes shapes;
  private final RequestState state;
  private final RenderRecorder render;
  private final Scope scope;
  private final @Nullable Block block;
  private final ScopeSource source;
  private final TraceWriter writer;

  /**
   * The inputs that the application's code read, as opposed to the template's expressions. Most get
   * their value only when the render ends.
   */
  private final Map<Input, Result> seen = new LinkedHashMap<>();

  /**
   * The key that each mutable value had when it was used, to notice if it changes during the
   * render.
   */
  private final List<Used> used = new ArrayList<>(0);

  private @Nullable KeyBuilder trial;
  private boolean ranSkippedCode;
  private boolean hasThreadLocals;
  private @Nullable NotCached narrowedFor;
  private Set<OpaqueCode> opaqueCode = Set.of();

  private record Used(Result result, Keying keying, Key identity, Key version, int size) {}

  ReadKeys(
      Engine engine,
      RequestState state,
      RenderRecorder render,
      @Nullable Block block,
      ScopeSource source,
      TraceWriter writer) {
    this.shapes = engine.shapes;
    this.state = state;
    this.render = render;
    this.scope = render.scope();
    this.block = block;
    this.source = source;
    this.writer = writer;
  }

  /** Keys a result that a lookup reads again. */
  void add(Result result, boolean steers) {
    Object value = result.value();
    if (value instanceof LazyValue) {
      render.reads().whole(result);
    } else if (shapes.isConstant(value)) {
      if (state.holdsPlaceholder(value)) {
        // The value holds this request's placeholder, so no other request will have this key. The
        // outer block that handed the token out can still be stored.
        render.refuseAlone(NotCached.NOTHING_TO_FIX);
      }
      Keying keying = isColumn(result) ? Keying.COLUMN : Keying.CONSTANT;
      // The owner's id is keyed after the column, so that the column needs no step of its own.
      if (keying == Keying.COLUMN && !isSaved(result.arguments().get(0))) {
        keying = Keying.CONSTANT;
      }
      writer.use(result, keying, steers);
      if (keying == Keying.COLUMN) {
        tryToAdd(result.arguments().get(0), Keying.MODEL, false);
      }
    } else if (writer.wasUnloaded(result)) {
      addOrNarrow(result, Keying.ADDRESS, steers);
      // A change to the association shows in its owner's version, even if nothing purges.
      if (result.operation() instanceof Member && isSaved(result.arguments().get(0))) {
        tryToAdd(result.arguments().get(0), Keying.MODEL, false);
      }
    } else if (shapes.isModel(requireNonNull(value))) {
      addOrNarrow(result, Keying.MODEL, steers);
    } else {
      Object keyable = scope.keyable(value);
      if (keyable == value) {
        addOrNarrow(result, Keying.CONTENT, steers);
      } else if (!writer.isKeyed(result, Keying.CONTENT)) {
        writer.markKeyed(result, Keying.CONTENT);
        add(writer.add(Keyable.INSTANCE, new Result[] {result}, keyable, Origin.REPEATED), true);
      }
    }
  }

  void addNamed(Result result) {
    addOrNarrow(result, writer.wasUnloaded(result) ? Keying.ADDRESS : Keying.NAMED, false);
  }

  private boolean isColumn(Result result) {
    if (!(result.operation() instanceof Member member) || member.field() == null) {
      return false;
    }
    Object entity = entityOf(result.arguments().get(0));
    return entity != null && shapes.of(entity.getClass()).isColumn(member.field());
  }

  private @Nullable Object entityOf(Result owner) {
    return owner.origin() != Origin.REPEATED || writer.wasUnloaded(owner) || owner.value() == null
        ? null
        : shapes.entityOf(owner.value());
  }

  private boolean isSaved(Result owner) {
    return writer.isKeyed(owner, Keying.MODEL)
        || (entityOf(owner) != null && tryOut(Keying.MODEL, owner.value()) != null);
  }

  private void addOrNarrow(Result result, Keying keying, boolean steers) {
    if (writer.isKeyed(result, Keying.NARROWED) || tryToAdd(result, keying, steers)) {
      return;
    }
    Result named = result.operation() == Keyable.INSTANCE ? result.arguments().get(0) : result;
    Input input = named.input();
    Class<?> type = requireNonNull(named.value()).getClass();
    var why =
        input != null
            ? NotCached.Opaque.of(input, named.value())
            : new NotCached.Opaque(named.describe(), null, type);
    writer.use(result, Keying.NARROWED, false);
    boolean ofRequest =
        input != null
            && input.equals(why.input())
            && input.kind().isIgnorable()
            && !scope.isLocal(input);
    // A principal or a scoped bean belongs to one visitor, so the warning must not advise ignoring
    // it.
    boolean personal =
        named.value() instanceof Principal
            || state.engine().environment().isScoped(requireNonNull(named.value()));
    narrowOrRefuse(
        personal ? new NotCached.Opaque(named.describe(), null, type) : why,
        ofRequest ? Narrowing.VISITOR_ONCE : null);
    if (input != null && input.kind() == Input.Kind.SESSION_ATTRIBUTE) {
      saw(Input.SESSION);
    }
  }

  @CanIgnoreReturnValue
  private boolean tryToAdd(Result result, Keying keying, boolean steers) {
    if (!writer.isKeyed(result, keying)) {
      KeyBuilder key = tryOut(keying, result.value());
      if (key == null) {
        return false;
      }
      used.add(new Used(result, keying, key.identity(), key.version(), sizeOf(result.value())));
    }
    writer.use(result, keying, steers);
    return true;
  }

  /** Returns a key of just this value, or null if it has none. The next trial overwrites it. */
  private @Nullable KeyBuilder tryOut(Keying keying, @Nullable Object value) {
    trial = trial != null ? trial : new KeyBuilder(shapes, state::staysUnloaded);
    trial.clear();
    state.mute();
    try {
      return keying.add(trial, value) ? trial : null;
    } finally {
      state.unmute();
    }
  }

  private int sizeOf(@Nullable Object value) {
    if (value == null || CollectionViews.lazyIn(shapes, value) != null) {
      return 0;
    }
    return value instanceof Collection<?> items
        ? items.size()
        : value instanceof Map<?, ?> map ? map.size() : 0;
  }

  void narrowFor(OpaqueCode code) {
    opaqueCode = opaqueCode.isEmpty() ? new HashSet<>() : opaqueCode;
    if (opaqueCode.add(code)) {
      var unused = writer.add(code, Result.NO_ARGUMENTS, null, Origin.REPEATED);
      narrowOrRefuse(
          code.reason(), code.hasUnseenVariables() ? Narrowing.VISITOR_ONCE : Narrowing.VISITOR);
    }
  }

  private void narrowOrRefuse(NotCached why, @Nullable Input narrowing) {
    if (narrowing != null && block != null && block.narrowing.isPossible(state, scope, narrowing)) {
      saw(narrowing);
      narrowedFor = requireNonNullElse(narrowedFor, why);
    } else if (render.refusal() == null) {
      render.refuseAlone(why);
    }
  }

  /** Tells whether a variable has no key, and the entry could be narrowed instead. */
  boolean wouldNarrowFor(Result variable) {
    return block != null
        && (writer.isKeyed(variable, Keying.NARROWED)
            || tryOut(Keying.CONTENT, variable.value()) == null)
        && block.narrowing.isPossible(state, scope, Narrowing.VISITOR_ONCE);
  }

  boolean hasSeen(Input input) {
    return seen.containsKey(input);
  }

  /** Returns what the entry is narrowed for, or null if it is not. */
  @Nullable NotCached narrowedFor() {
    return narrowedFor;
  }

  /** Returns the input of {@link Narrowing} that the finished key holds, or null. */
  @Nullable Input narrowedBy() {
    return source.narrowedBy();
  }

  /**
   * Keys the context that skipped code may depend on. That is the locale and, unless {@code ignore}
   * covers the code, the thread-locals.
   */
  void addContext(boolean unvouched) {
    if (!ranSkippedCode) {
      ranSkippedCode = true;
      render.saw(Input.LOCALE);
    }
    if (unvouched && !hasThreadLocals) {
      hasThreadLocals = true;
      render.saw(Input.THREAD_LOCALS);
    }
  }

  /** Tells whether the render ran code or used a value that a hit will not look at. */
  boolean skipsWork() {
    return ranSkippedCode || narrowedFor != null;
  }

  void saw(Input input) {
    if (!seen.containsKey(input) && (block == null || !block.declared.contains(input))) {
      Result result =
          writer.add(new InputRead(input, true), Result.NO_ARGUMENTS, null, Origin.REPEATED);
      writer.use(result, Keying.CONTENT, true);
      seen.put(input, result);
      if (isReadAtOnce(input)) {
        fill(input, result);
      }
    }
  }

  /**
   * The thread's context may change while the body runs, and a lookup reads it at the same point.
   */
  private static boolean isReadAtOnce(Input input) {
    return input.kind() == Input.Kind.CONTEXT && !Narrowing.isOne(input);
  }

  private void fill(Input input, Result result) {
    if (block == null) {
      return;
    }
    Object value = state.unwatched(() -> source.read(input));
    KeyBuilder key = tryOut(Keying.CONTENT, value);
    if (key == null && render.refusal() == null) {
      render.refuseAlone(
          Narrowing.isOne(input) ? whyNarrowingFailed() : NotCached.Opaque.of(input, value));
    }
    writer.fill(result, key != null && isReadAtOnce(input) ? key.snapshot(value) : value);
  }

  private NotCached whyNarrowingFailed() {
    Object user = source.read(Input.USER);
    return tryOut(Keying.CONTENT, user) == null
        ? NotCached.Opaque.of(Input.USER, user)
        : requireNonNullElse(narrowedFor, NotCached.NOTHING_TO_FIX);
  }

  /** Returns every input that the render has read. */
  Stream<Input> inputs() {
    return InputRead.allIn(writer.trace());
  }

  /**
   * Ends the trace, and adds its values to a key. It refuses the render if one has changed since it
   * was used, because the output may then hold either state. The request state must be muted.
   */
  void complete(KeyBuilder key) {
    if (block != null
        && (seen.containsKey(Narrowing.VISITOR) || seen.containsKey(Narrowing.VISITOR_ONCE))) {
      block.narrowing.learn(state);
    }
    seen.forEach(
        (input, result) -> {
          if (!isReadAtOnce(input)) {
            fill(input, result);
          }
        });
    writer.end();
    used.forEach(this::checkUnchanged);
    Trace trace = writer.trace();
    for (int i = 0; i < trace.size() && render.refusal() == null; i++) {
      if (!trace.step(i).keying().add(key, trace.result(i))) {
        render.refuseAlone(NotCached.NOTHING_TO_FIX);
      }
    }
  }

  private void checkUnchanged(Used before) {
    Result result = before.result();
    KeyBuilder now = tryOut(before.keying(), result.value());
    if (now != null && now.holds(before.identity(), before.version())) {
      return;
    }
    Input root = result.root().input();
    // A changed size or session attribute is probably the body's doing, and gets a warning. Any
    // other change may be another thread's, and will not recur.
    boolean byBody =
        before.size() != sizeOf(result.value())
            || (root != null && root.kind() == Input.Kind.SESSION_ATTRIBUTE);
    render.refuse(
        byBody
            ? new NotCached.SideEffect(
                "it changes `"
                    + (result.input() != null ? result.input().variable() : result.describe())
                    + "`",
                "Change it before the block.")
            : NotCached.NOTHING_TO_FIX);
  }

  /** Returns the results that the key depends on, for {@link KeyParts}. */
  TraceWriter written() {
    return writer;
  }

  /** The step that applies {@link Scope#keyable} to a value. */
  private enum Keyable implements Operation {
    INSTANCE;

    @Override
    public Kind kind() {
      return Kind.STATE;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      return ((Scope) source.view()).keyable(arguments[0]);
    }

    @Override
    public String describe(List<String> arguments) {
      return arguments.get(0);
    }
  }
}
