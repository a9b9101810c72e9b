package dev.dollhouse.internal.read;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The reads of one render or lookup, in order, with their results. Not thread-safe. */
public final class Trace {
  private Step[] steps = new Step[16];
  private @Nullable Object[] results = new Object[16];
  private int size;

  /** Stands for the result of a read that threw, which is always the last. */
  record Failure(Exception error) {}

  public int size() {
    return size;
  }

  public Step step(int position) {
    return steps[position];
  }

  public @Nullable Object result(int position) {
    return results[position];
  }

  @SuppressWarnings("ReferenceEquality")
  void add(Step step, @Nullable Object result) {
    if (size == steps.length) {
      steps = Arrays.copyOf(steps, 2 * size);
      results = Arrays.copyOf(results, 2 * size);
    }
    // The items of a loop mostly have the same steps. Comparing first saves the garbage collector's
    // write barrier.
    if (steps[size] != step) {
      steps[size] = step;
    }
    results[size++] = result;
  }

  void set(int position, Step step, @Nullable Object result) {
    steps[position] = step;
    results[position] = result;
  }

  /** Brings back the steps that were cleared, with another result for the first. */
  void restore(Object first, int count) {
    results[0] = first;
    size = count;
  }

  /** Makes room for steps whose results the caller writes itself, and returns all results. */
  @Nullable Object[] reserve(int count) {
    if (size + count > steps.length) {
      steps = Arrays.copyOf(steps, 2 * (size + count));
      results = Arrays.copyOf(results, steps.length);
    }
    return results;
  }

  /** Adds the steps that room was {@linkplain #reserve reserved} for. */
  void addAll(Step[] added) {
    System.arraycopy(added, 0, steps, size, added.length);
    size += added.length;
  }

  /** Sets the position of the next step. It must have a result already, or have been reserved. */
  void moveTo(int position) {
    size = position;
  }

  void clear() {
    size = 0;
  }

  /** Returns the result of the step that is this far back from the next. */
  @Nullable Object back(int distance) {
    return results[size - distance];
  }

  /** Returns the values of a step's arguments, given its position. */
  @Nullable Object[] argumentsOf(Step step, int position) {
    @Nullable Object[] values = new Object[step.arguments.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = results[position - step.arguments[i]];
    }
    return values;
  }

  /** Writes the read at a position as an author would, such as {@code p.brand.name}. */
  public String describe(Step step, int position) {
    return step.operation.describe(
        Arrays.stream(step.arguments)
            .mapToObj(back -> describe(steps[position - back], position - back))
            .toList());
  }

  /** Returns the position of the variable, bean or class that a read starts from. */
  public int rootOf(Step step, int position) {
    return step.arguments.length == 0
        ? position
        : rootOf(steps[position - step.arguments[0]], position - step.arguments[0]);
  }

  Trace copy() {
    var copy = new Trace();
    copy.steps = Arrays.copyOf(steps, size + 1);
    copy.results = Arrays.copyOf(results, size + 1);
    copy.size = size;
    return copy;
  }

  /** Tells whether any step {@linkplain Step#steers steers}. */
  public boolean isSteered() {
    return Arrays.stream(steps, 0, size).anyMatch(Step::steers);
  }
}
