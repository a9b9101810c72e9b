package dev.dollhouse.internal.read;

import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive steps of a busy {@link Path}, joined into one method handle. The JIT compiler turns
 * that into straight code with the getters inlined, which it cannot do for a loop over the steps.
 *
 * <p>The steps run none of the application's code, so it does no harm to make them again one by one
 * if any has another outcome than was expected.
 */
final class CompiledSteps {
  private static final MethodHandle AT = own("at", Object.class, Object[].class, int.class);
  private static final MethodHandle ELEMENT = own("element", Object.class, Object.class, int.class);
  private static final MethodHandle SIZE = own("size", Object.class, Object.class);
  private static final MethodHandle READ =
      own("read", Object.class, Object[].class, Replay.class, Step.class, int.class);
  private static final MethodHandle ROOT =
      own("root", Object.class, Object[].class, Replay.class, Step.class);
  private static final MethodHandle IF_ANY =
      own("keep", boolean.class, Object.class, Object[].class, Replay.class, int.class);
  private static final MethodHandle IF_CLASS =
      own(
          "keepIfClass",
          boolean.class,
          Object.class,
          Object[].class,
          Replay.class,
          int.class,
          Class.class);
  private static final MethodHandle IF_OUTCOME =
      own(
          "keepIfOutcome",
          boolean.class,
          Object.class,
          Object[].class,
          Replay.class,
          int.class,
          Step.class);
  private static final MethodHandle FALSE =
      MethodHandles.empty(methodType(boolean.class, Object[].class, Replay.class));

  final Step[] steps;

  /** Which of the steps have a result that goes in the key. */
  final int[] keyed;

  final boolean steers;
  private final MethodHandle handle;

  /**
   * Compiles some steps.
   *
   * @param position where in a trace the first step is
   */
  CompiledSteps(Step[] steps, int position) {
    this.steps = steps;
    this.keyed =
        IntStream.range(0, steps.length).filter(i -> steps[i].keying != Keying.NONE).toArray();
    this.steers = Arrays.stream(steps).anyMatch(Step::steers);
    this.handle =
        all(IntStream.range(0, steps.length).mapToObj(i -> of(steps[i], position + i)).toList());
  }

  /** Puts the results in their places, and tells whether each had its expected outcome. */
  boolean read(@Nullable Object[] results, Replay replay) {
    try {
      return (boolean) handle.invokeExact(results, replay);
    } catch (Throwable e) {
      Throwables.throwIfInstanceOf(e, Error.class);
      return false;
    }
  }

  /**
   * Joins tests with a short-circuit "and". Splitting the list in halves keeps the tree of handles
   * shallow.
   */
  private static MethodHandle all(List<MethodHandle> tests) {
    int half = tests.size() / 2;
    return half == 0
        ? tests.get(0)
        : guardWithTest(all(tests.subList(0, half)), all(tests.subList(half, tests.size())), FALSE);
  }

  @SuppressWarnings("ReferenceEquality")
  private static MethodHandle of(Step step, int position) {
    MethodHandle check =
        step.expectedClass != null
            ? insertArguments(IF_CLASS, 3, position, step.expectedClass)
            : step.outcome == Outcome.ANY
                ? insertArguments(IF_ANY, 3, position)
                : insertArguments(IF_OUTCOME, 3, position, step);
    return foldArguments(check, resultOf(step, position));
  }

  private static MethodHandle resultOf(Step step, int position) {
    MethodHandle target = insertArguments(AT, 1, position - step.target);
    return switch (step.shortcut) {
      case GETTER -> filterReturnValue(target, requireNonNull(step.getter));
      case ELEMENT ->
          filterReturnValue(
              target, insertArguments(ELEMENT, 1, ((Element) step.operation).index()));
      case SIZE -> filterReturnValue(target, SIZE);
      case AGAIN -> target;
      case ROOT -> insertArguments(ROOT, 2, step);
      default -> insertArguments(READ, 2, step, position);
    };
  }

  private static MethodHandle own(String name, Class<?> result, Class<?>... parameters) {
    try {
      return MethodHandles.lookup()
          .findStatic(CompiledSteps.class, name, methodType(result, parameters));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name + " is a method of this class", e);
    }
  }

  static @Nullable Object at(@Nullable Object[] results, int position) {
    return results[position];
  }

  static @Nullable Object element(Object list, int index) {
    return ((ArrayList<?>) list).get(index);
  }

  static Object size(Object list) {
    return ((ArrayList<?>) list).size();
  }

  static @Nullable Object root(@Nullable Object[] results, Replay replay, Step step)
      throws Exception {
    return replay.shared.root(step);
  }

  static @Nullable Object read(@Nullable Object[] results, Replay replay, Step step, int position)
      throws Exception {
    return replay.readAt(step, position);
  }

  static boolean keep(
      @Nullable Object result, @Nullable Object[] results, Replay replay, int position) {
    results[position] = result;
    return true;
  }

  static boolean keepIfClass(
      @Nullable Object result,
      @Nullable Object[] results,
      Replay replay,
      int position,
      Class<?> type) {
    results[position] = result;
    return result != null && result.getClass() == type;
  }

  static boolean keepIfOutcome(
      @Nullable Object result, @Nullable Object[] results, Replay replay, int position, Step step) {
    results[position] = result;
    return replay.matchesAt(step, result, position);
  }
}
