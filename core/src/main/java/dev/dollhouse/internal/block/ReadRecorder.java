package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Element;
import dev.dollhouse.internal.read.InputRead;
import dev.dollhouse.internal.read.Inspection;
import dev.dollhouse.internal.read.Member;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Operation.Kind;
import dev.dollhouse.internal.read.PendingResults;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.read.Service;
import dev.dollhouse.internal.read.Source;
import dev.dollhouse.internal.read.Trace;
import dev.dollhouse.internal.read.TraceWriter;
import dev.dollhouse.internal.store.Input;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Records the expressions of one render, so that a lookup can repeat them.
 *
 * <p>An adapter gets a {@link Result} for each {@link #variable} and {@link #call}, and then says
 * what the template does with it: {@link #show}, {@link #test} and so on. Only then does a value go
 * into the key. So in {@code p.brand.name} all three are read again, and only the name is keyed.
 *
 * <p>A read that {@link SkipRules} skips leaves no step. What it was given is keyed instead, and
 * its result is <em>hidden</em>: a lookup knows nothing of it.
 */
public final class ReadRecorder {
  private static final int MAX_STEPS = 100_000;

  private final Shapes shapes;
  private final Environment environment;
  private final RenderRecorder render;
  private final Scope scope;
  private final ScopeSource source;
  private final TraceWriter writer;
  private final SkipRules rules;
  private final ReadKeys keys;
  private final ReadTags tags = new ReadTags();
  private final Map<Input, Result> variables = new HashMap<>();
  private final LazyReads lazies;
  private @Nullable PendingResults pending;
  private @Nullable ListMultimap<Operation, RepeatedCall> innerCalls;

  ReadRecorder(Engine engine, RequestState state, RenderRecorder render, @Nullable Block block) {
    this.shapes = engine.shapes;
    this.environment = engine.environment();
    this.render = render;
    this.scope = render.scope();
    this.source = new ScopeSource(engine, state, block, scope);
    this.writer = new TraceWriter(shapes, state::staysUnloaded);
    this.rules = new SkipRules(engine, state, scope, block, writer);
    this.keys = new ReadKeys(engine, state, render, block, source, writer);
    this.lazies = new LazyReads(state, this, block);
  }

  /** Records that the body names a variable, and has found this value. */
  public Result variable(Input input, @Nullable Object value) {
    Result known = scope.local(input);
    if (known != null && (known.value() == value || input.kind() == Input.Kind.SELECTION)) {
      return known;
    } else if (render.isToken(input, value)) {
      return Result.hidden(render.token(input, value), Origin.IGNORED);
    } else if (known != null || render.defines(input, value)) {
      return Result.hidden(value, Origin.SKIPPED);
    }
    known = variables.get(input);
    if (known == null || known.value() != value) {
      Origin origin = rules.ignores(input, value) ? Origin.IGNORED : Origin.REPEATED;
      known = writer.add(new InputRead(input, false), Result.NO_ARGUMENTS, value, origin);
      variables.put(input, known);
    }
    return known;
  }

  /**
   * Records that the body names a bean or helper. That gets a step only if a repeated read needs
   * it.
   */
  public Result service(Service operation, @Nullable Object value) {
    return writer.add(operation, Result.NO_ARGUMENTS, value, Origin.CONSTANT);
  }

  /** Records a helper, such as a formatter, that can be made again from earlier results. */
  public Result derived(Operation operation, @Nullable Object value, Result... from) {
    return writer.add(operation, from, value, Origin.COMPUTED);
  }

  /** Records a read without arguments that has been made already. */
  public Result known(Operation operation, @Nullable Object value) {
    return writer.add(operation, Result.NO_ARGUMENTS, value, Origin.REPEATED);
  }

  /** Makes a read, unless the lookup has made it already. */
  public Result call(Operation operation, Result... arguments) throws Exception {
    return call(operation, arguments, null);
  }

  /** Like {@link #call(Operation, Result...)}, with another way to do the operation this once. */
  public Result call(
      Operation operation, Result[] arguments, @Nullable Callable<@Nullable Object> how)
      throws Exception {
    Result earlier = writer.earlier(operation, arguments);
    if (earlier != null) {
      return earlier;
    }
    @Nullable Object[] values = Result.valuesOf(arguments);
    if (arguments.length > 0 && arguments[0].isLoopStatus()) {
      return ofStatus(operation, arguments[0], operation.apply(source, values));
    }
    Origin origin;
    Object value;
    try {
      value = pending == null ? PendingResults.NONE : pending.take(operation, values);
      if (value != PendingResults.NONE) {
        // The lookup made this call already, and what it did was not recorded. So its result is all
        // that a key can hold of it.
        origin = rules.isUnrepeatable(operation) ? Origin.REPEATED : prepare(operation, arguments);
        tagReceiver(operation, arguments, origin);
        return add(operation, arguments, value, origin);
      }
      origin = prepare(operation, arguments);
      if (origin != Origin.REPEATED || operation.kind() != Kind.CODE) {
        value = how != null ? how.call() : operation.apply(source, values);
      } else {
        value =
            render.repeat(
                operation,
                scope,
                operation instanceof Member && values.length == 1
                    ? shapes.unloadedIn(values[0])
                    : List.of(),
                how != null ? how : () -> operation.apply(source, values));
        origin = rules.isUnrepeatable(operation) ? prepare(operation, arguments) : origin;
      }
    } catch (Exception e) {
      // A tag may catch it, and then the output depends on what no key holds.
      render.refuse(NotCached.NOTHING_TO_FIX);
      throw e;
    }
    tagReceiver(operation, arguments, origin);
    render.derived(operation, values, value);
    return add(operation, arguments, value, origin);
  }

  /**
   * Like {@link #call(Operation, Result...)}, for an operation that declares no checked exception.
   */
  public Result callUnchecked(Operation operation, Result... arguments) {
    try {
      return call(operation, arguments, null);
    } catch (Exception e) {
      Throwables.throwIfUnchecked(e);
      throw new UndeclaredThrowableException(e);
    }
  }

  /** Takes over a read that a block inside this one has made. */
  Result adopt(Operation operation, Result[] arguments, @Nullable Object value) {
    if (operation instanceof Service service) {
      return service(service, value);
    } else if (arguments.length > 0 && arguments[0].isLoopStatus()) {
      return ofStatus(operation, arguments[0], value);
    }
    Result earlier = operation.kind() == Kind.STATE ? writer.earlier(operation, arguments) : null;
    if (earlier != null && Objects.equals(earlier.value(), value) && shapes.isScalar(value)) {
      return earlier;
    } else if (operation.kind() == Kind.FIXED && arguments.length == 0) {
      // A message depends on the template that asks for it, so it is looked up again for this
      // block.
      return callUnchecked(operation);
    }
    Origin origin = prepare(operation, arguments);
    if (origin.isHidden() && innerCalls != null) {
      innerCalls.removeAll(operation).forEach(call -> call.reportTo(render));
    }
    return writer.add(operation, arguments, value, settle(origin, operation, value));
  }

  /** Decides what a hit does about a read. If it is skipped, keys what its result depends on. */
  private Origin prepare(Operation operation, Result[] arguments) {
    if (isFull()) {
      return Origin.IGNORED;
    }
    Origin origin = rules.originOf(operation, arguments);
    if (origin == Origin.REPEATED
        && rules.mayBePersonalService(operation, arguments)
        && keys.wouldNarrowFor(arguments[0])) {
      origin = Origin.SKIPPED;
    }
    if (origin.isHidden()) {
      for (Result argument : arguments) {
        key(argument, false);
      }
      if (operation.kind() == Kind.CODE) {
        boolean unvouched = origin == Origin.UNLOADED || origin == Origin.SKIPPED;
        if (unvouched) {
          Arrays.stream(arguments).forEach(this::addCodeOf);
        }
        keys.addContext(unvouched);
      }
    }
    return origin;
  }

  /** If a value's class is a library's, adds the thread-locals that it reads to the context. */
  private void addCodeOf(Result result) {
    Object value = result.value();
    if (value != null) {
      environment.addCode(value instanceof Class<?> type ? type : value.getClass());
    }
  }

  /**
   * Past the limit nothing more is recorded, so that a huge render needs no more memory than usual.
   */
  private boolean isFull() {
    boolean full = writer.trace().size() > MAX_STEPS;
    if (full && render.refusal() == null) {
      render.refuse(
          new NotCached.OverLimit("it makes over 100,000 reads", "Cache its parts instead."));
    }
    return full;
  }

  private Result add(
      Operation operation, Result[] arguments, @Nullable Object value, Origin origin) {
    if (arguments.length > 0 && arguments[0].markTagged()) {
      tags.add(arguments[0].value());
    }
    return writer.add(operation, arguments, value, settle(origin, operation, value));
  }

  /**
   * Turns a computed boolean or comparison into a repeated read. Keying its few results makes fewer
   * entries than keying its arguments.
   */
  private static Origin settle(Origin origin, Operation operation, @Nullable Object value) {
    return origin == Origin.COMPUTED && (value instanceof Boolean || operation.branches())
        ? Origin.REPEATED
        : origin;
  }

  /** Code that a hit skips may have used any model that its arguments lead to. */
  private void tagReceiver(Operation operation, Result[] arguments, Origin origin) {
    if (origin.isHidden() && operation.kind() == Kind.CODE) {
      for (Result argument : arguments) {
        if (!rules.isService(argument)) {
          tags.addAllIn(argument.value());
        }
      }
    }
  }

  /**
   * Returns a property of a loop's status. The loop's size is part of the path, so every property
   * but the current item is a constant.
   */
  private Result ofStatus(Operation operation, Result status, @Nullable Object value) {
    Result item = status.arguments().get(0);
    if (operation.describe(List.of("", "")).endsWith("current")) {
      return item;
    } else if (!(value instanceof Number || value instanceof Boolean)) {
      whole(item);
    }
    return Result.constant(value);
  }

  /** Records a loop over a value, and returns the list of its items. */
  public Result items(Result sequence) {
    Object value = sequence.value();
    boolean stored = shapes.isScalar(value) || shapes.isContainer(requireNonNull(value));
    boolean isList = value != null && value.getClass() == ArrayList.class;
    Result items =
        isList ? sequence : callUnchecked(stored ? Inspection.ITEMS : Inspection.ITERATE, sequence);
    testPresence(callUnchecked(Inspection.SIZE, items));
    return items;
  }

  /** Records that a loop has come to one of the {@link #items}. */
  public Result item(Result items, int index) {
    return callUnchecked(new Element(index), items);
  }

  /** Records that a value is written to the page. */
  public void show(Result result) {
    text(result, false);
  }

  /** Records that a value's text may be written, and may decide what the template does next. */
  public void test(Result result) {
    text(result, true);
  }

  /**
   * Records that a value's text is used. Returns that text if it had to be made, so that the
   * adapter need not make it again, or else the value itself.
   */
  @CanIgnoreReturnValue
  public @Nullable Object text(Result result, boolean steers) {
    if (callsToString(result)) {
      Result text = callUnchecked(Inspection.TEXT, result);
      key(text, steers);
      return text.value();
    } else if (shapes.isScalar(result.value())) {
      key(result, steers);
    } else {
      whole(result);
    }
    return result.value();
  }

  /** Tells whether a value's text is a read of its own. Any other value is keyed in its place. */
  public boolean callsToString(Result result) {
    Object value = result.value();
    if (value instanceof Enum<?> constant) {
      return hasOwnText(constant);
    }
    return !shapes.isScalar(value)
        && !result.isLoopStatus()
        && !requireNonNull(value).getClass().isArray()
        && scope.keyable(value) == value;
  }

  @SuppressWarnings("GetClassOnEnum") // One constant may have a text of its own.
  private static boolean hasOwnText(Enum<?> constant) {
    try {
      return constant.getClass().getMethod("toString").getDeclaringClass() != Enum.class;
    } catch (NoSuchMethodException e) {
      throw new AssertionError(e);
    }
  }

  /** Records that a value is taken for true or false. */
  public void testTruth(Result result) {
    Object value = result.value();
    boolean decidedByClass =
        value == null
            || value instanceof Boolean
            || value instanceof Enum
            || !(shapes.isScalar(value) || value instanceof Number);
    if (decidedByClass || result.origin() != Origin.REPEATED) {
      testPresence(result);
    } else {
      var unused = callUnchecked(Inspection.TRUTH, result);
    }
  }

  /** Records that the template branches on whether a value is null, or on a boolean or a size. */
  public void testPresence(Result result) {
    if (result.origin() != Origin.REPEATED) {
      key(result, true);
    }
  }

  /** Records that a value goes to code that may use any of it. */
  public void whole(Result result) {
    if (result.value() instanceof LazyValue) {
      lazies.handOn(result);
      return;
    } else if (!shapes.isScalar(result.value()) && !rules.isService(result)) {
      tags.addAllIn(result.value());
      addCodeOf(result);
    }
    key(result, true);
  }

  /** Records that an inner block's {@code key} names a value. */
  public void named(Result result) {
    if (result.origin() == Origin.REPEATED && !shapes.isScalar(result.value())) {
      keys.addNamed(result);
    } else {
      key(result, false);
    }
  }

  /** Puts a value in the key, or what it is computed from. */
  void key(Result result, boolean steers) {
    if (isFull()) {
      return;
    } else if (result.origin() == Origin.REPEATED) {
      if (shapes.isScalar(result.value()) || !rules.isService(result)) {
        keys.add(result, steers);
      }
    } else if (result.origin() == Origin.COMPUTED) {
      result.arguments().forEach(argument -> key(argument, steers));
    } else if (steers && result.origin().isHidden()) {
      writer.hiddenTest();
    }
  }

  /** Records that the template may tell whether an object is the same as another. */
  public void share(Result result) {
    writer.share(result);
  }

  /**
   * Returns the value of a {@code cache.lazy}, loading it if need be. Any other result is itself.
   */
  public Result resolve(Result result) {
    return result.value() instanceof LazyValue ? lazies.load(result) : result;
  }

  /** Keys a {@code cache.lazy} without loading it, for a read that loads it if it needs it. */
  public Result unresolved(Result lazy) {
    return lazies.asArgument(lazy);
  }

  /**
   * Records that the body loads one of Thymeleaf's lazy variables, which a hit is meant to spare.
   *
   * @param value what it has loaded
   */
  public Result loaded(Result lazy, @Nullable Object value) {
    key(lazy, true);
    boolean vouched = lazy.origin() == Origin.IGNORED;
    keys.addContext(!vouched);
    writer.ranCode();
    return Result.hidden(value, vouched ? Origin.IGNORED : Origin.SKIPPED);
  }

  /** Records that the body runs a scriptlet, a custom tag or the like. */
  public void ran(OpaqueCode code) {
    boolean vouched = rules.ignores(code.name());
    if (!vouched) {
      keys.narrowFor(code);
    }
    keys.addContext(!vouched);
    writer.ranCode();
    writer.hiddenTest();
  }

  /** Tells whether {@code ignore} has a name. */
  public boolean ignores(String name) {
    return rules.ignores(name);
  }

  void ranUnseenCode() {
    keys.addContext(true);
    writer.ranCode();
    writer.hiddenTest();
  }

  void saw(Input input) {
    if (!rules.ignores(input, null)) {
      keys.saw(input);
    }
  }

  /** Gives it the results that a lookup or an earlier pass got, so that no read is made twice. */
  void reuse(@Nullable PendingResults results) {
    pending = results;
  }

  @Nullable PendingResults pending() {
    return pending;
  }

  void neverRepeat(Operation operation) {
    rules.neverRepeat(operation);
  }

  /**
   * Keeps what an inner block's call did. This render needs it if it skips that call when it takes
   * over the inner block's reads.
   */
  void keepInCaseSkipped(Operation operation, RepeatedCall call) {
    innerCalls = innerCalls != null ? innerCalls : ArrayListMultimap.create();
    innerCalls.put(operation, call);
  }

  boolean isModel(Result result) {
    Object value = result.value();
    return value != null && shapes.isModel(value);
  }

  SkipRules rules() {
    return rules;
  }

  ReadKeys keys() {
    return keys;
  }

  ReadTags tags() {
    return tags;
  }

  Trace trace() {
    return writer.trace();
  }

  /** Returns what operations are applied to, for an adapter that does one without recording it. */
  public Source source() {
    return source;
  }
}
