package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.key.CollectionViews;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Operation.Kind;
import dev.dollhouse.internal.read.Result.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes the {@link Trace} of one render. Its caller decides which reads are repeated, keyed or
 * skipped.
 */
public final class TraceWriter {
  private static final Outcome TEXT = new Outcome(Outcome.Kind.CLASS, String.class);

  private final Shapes shapes;
  private final Predicate<Object> unloaded;
  private final Trace trace = new Trace();
  private final List<Result> keyed = new ArrayList<>();

  /** The messages and other texts that are fixed for a request. A loop may read one many times. */
  private final Map<Operation, Result> texts = new HashMap<>();

  private @Nullable Map<Object, Result> shared;

  /**
   * The result that the last step gives, to which keying can still be added without another step.
   */
  private @Nullable Result last;

  private int calls;

  /**
   * Starts an empty trace.
   *
   * @param unloaded tells whether a Hibernate proxy or collection counts as not loaded
   */
  public TraceWriter(Shapes shapes, Predicate<Object> unloaded) {
    this.shapes = shapes;
    this.unloaded = unloaded;
  }

  public Trace trace() {
    return trace;
  }

  /** Returns the results that the key depends on, by their value or their outcome. */
  public List<Result> keyed() {
    return keyed;
  }

  /**
   * Makes the result of an operation. A repeated read gets a step at once, and any other only if a
   * later step needs its result.
   */
  public Result add(
      Operation operation, Result[] arguments, @Nullable Object value, Origin origin) {
    var result = new Result(value, origin, operation, arguments);
    if (operation.kind() == Kind.CODE) {
      calls++;
    } else if (operation instanceof Member && arguments.length == 1) {
      result.nextProperty = arguments[0].firstProperty;
      result.callsBefore = calls;
      arguments[0].firstProperty = result;
    }
    if (origin == Origin.REPEATED) {
      append(result);
      if (operation.kind() == Kind.FIXED && arguments.length == 0 && value instanceof String) {
        texts.put(operation, result);
      }
    }
    return result;
  }

  /**
   * Returns the result of the same read from earlier in the render, or null if the read must be
   * made. A message can always be reused. A plain getter's result can until the application's code
   * runs, which may change it.
   */
  public @Nullable Result earlier(Operation operation, Result[] arguments) {
    if (operation.kind() != Kind.STATE) {
      return arguments.length == 0 ? texts.get(operation) : null;
    }
    Result each = arguments.length == 1 ? arguments[0].firstProperty : null;
    for (; each != null && each.callsBefore == calls; each = each.nextProperty) {
      if (each.operation == operation) {
        return each;
      }
    }
    return null;
  }

  /** Notes that code ran which is not an operation. */
  public void ranCode() {
    calls++;
  }

  /** Tells whether a lookup could get a result, should a repeated read need it as an argument. */
  public boolean canRepeat(Result result) {
    return result.position >= 0 || canRead(result) || shapes.isConstant(result.value);
  }

  private boolean canRead(Result result) {
    boolean spared = result.origin == Origin.IGNORED || result.origin == Origin.SKIPPED;
    if (result.operation == null || (spared && result.operation.kind() == Kind.CODE)) {
      return false;
    }
    for (Result argument : result.arguments) {
      if (!canRepeat(argument)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the position of a result that {@link #canRepeat}, giving it a step if it has none. */
  private int positionOf(Result result) {
    if (result.position >= 0) {
      return result.position;
    }
    boolean spareQuery = result.origin == Origin.UNLOADED && shapes.isConstant(result.value);
    if (!spareQuery && canRead(result)) {
      append(result);
    } else {
      // A lookup will not read this value, so it becomes a constant in the path. It then decides
      // which path is the right one, as a hidden test does.
      if (result.origin != Origin.CONSTANT) {
        hiddenTest();
      }
      result.position = trace.size();
      trace.add(
          new Step(new Constant(result.value), new int[0], Keying.NONE, false, Outcome.ANY),
          result.value);
      last = null;
    }
    return result.position;
  }

  private void append(Result result) {
    Operation operation = requireNonNull(result.operation);
    int[] arguments = new int[result.arguments.length];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = positionOf(result.arguments[i]);
    }
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = trace.size() - arguments[i];
    }
    Outcome outcome = outcomeOf(operation, result.value);
    result.position = trace.size();
    trace.add(new Step(operation, arguments, Keying.NONE, false, outcome), result.value);
    last = result;
    if (outcome.kind() == Outcome.Kind.VALUE) {
      keyed.add(result);
    }
  }

  private Outcome outcomeOf(Operation operation, @Nullable Object value) {
    if (operation instanceof InputRead read && read.whole()) {
      return Outcome.ANY;
    } else if (value == null || value instanceof Boolean || operation.branches()) {
      return new Outcome(Outcome.Kind.VALUE, value);
    } else if (value instanceof String) {
      return TEXT;
    } else if (CollectionViews.lazyIn(shapes, value) == null) {
      return new Outcome(Outcome.Kind.CLASS, value.getClass());
    }
    return new Outcome(
        unloaded.test(value) ? Outcome.Kind.UNLOADED : Outcome.Kind.LOADED, value.getClass());
  }

  /** Tells whether a result was an association that was not loaded when it was read. */
  public boolean wasUnloaded(Result result) {
    return result.position >= 0
        && trace.step(result.position).outcome.kind() == Outcome.Kind.UNLOADED;
  }

  public boolean isKeyed(Result result, Keying keying) {
    return (result.keyings & bitOf(keying)) != 0;
  }

  /** Notes that a result needs no keying, because another result in the key covers it. */
  public void markKeyed(Result result, Keying keying) {
    result.keyings |= bitOf(keying);
  }

  @SuppressWarnings("EnumOrdinal") // A set would cost more than the read.
  private static int bitOf(Keying keying) {
    return keying == Keying.NONE ? 0 : 1 << keying.ordinal();
  }

  /** Puts a result that {@link #canRepeat} in the key, or notes that its value steers, or both. */
  public void use(Result result, Keying keying, boolean steers) {
    int position = positionOf(result);
    Step step = trace.step(position);
    Keying adding = isKeyed(result, keying) ? Keying.NONE : keying;
    boolean steering = steers && !result.steers;
    if (step.outcome.kind() == Outcome.Kind.VALUE || (adding == Keying.NONE && !steering)) {
      return;
    } else if (result.keyings == 0 && adding != Keying.NONE) {
      keyed.add(result);
    }
    result.keyings |= bitOf(adding);
    result.steers |= steers;
    if (last == result && (step.keying == Keying.NONE || adding == Keying.NONE)) {
      Keying both = adding == Keying.NONE ? step.keying : adding;
      trace.set(
          position,
          new Step(step.operation, step.arguments, both, step.steers || steering, step.outcome),
          result.value);
    } else {
      trace.add(
          new Step(Marker.USE, new int[] {trace.size() - position}, adding, steering, Outcome.ANY),
          result.value);
      last = null;
    }
  }

  /** Notes that the template may now go either way, for a reason that a lookup does not see. */
  public void hiddenTest() {
    if (trace.size() == 0 || trace.step(trace.size() - 1).operation != Marker.HIDDEN_TEST) {
      trace.add(Step.of(Marker.HIDDEN_TEST), null);
      last = null;
    }
  }

  /**
   * Notes an object. If an earlier result was the same one, the template may treat the two as one,
   * so a lookup has to check that they still are.
   */
  public void share(Result result) {
    if (result.shared || shapes.isScalar(result.value)) {
      return;
    }
    result.shared = true;
    shared = shared != null ? shared : new IdentityHashMap<>();
    Result first = shared.putIfAbsent(result.value, result);
    if (result.position < 0) {
      return;
    } else if (first != null && first.position < 0) {
      shared.put(result.value, result);
    }
    Outcome outcome =
        first == null || first.position < 0
            ? Outcome.ANY
            : new Outcome(Outcome.Kind.SAME, trace.size() - first.position);
    trace.add(
        new Step(
            Marker.SHARE, new int[] {trace.size() - result.position}, Keying.NONE, false, outcome),
        result.value);
    last = null;
  }

  /** Sets the result of a step that was written before its value was known. */
  public void fill(Result result, @Nullable Object value) {
    trace.set(result.position, trace.step(result.position), value);
  }

  /**
   * Returns the value that a result is keyed by, which differs from its own if it was filled in.
   */
  public @Nullable Object valueOf(Result result) {
    return trace.result(result.position);
  }

  public void end() {
    trace.add(Step.of(Marker.END), null);
    last = null;
  }
}
