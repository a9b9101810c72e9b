package dev.dollhouse.internal.read;

import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.read.Operation.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the results of the reads that are the same for every item of a loop, such as a message,
 * so that a replay makes each only once.
 */
@SuppressWarnings("ReferenceEquality") // Equal steps are one object.
final class SharedReads {
  private static final int MAX_READS = 16;

  /** Kept in place of the result of an input that differs for each item. */
  private static final Object OF_ITEM = new Object();

  private final Replay.Host host;
  private final KeyBuilder key;
  private final Step[] steps = new Step[MAX_READS];
  private final @Nullable Object[] targets = new Object[MAX_READS];
  private final @Nullable Object[] results = new Object[MAX_READS];
  private int size;

  SharedReads(Replay.Host host, KeyBuilder key) {
    this.host = host;
    this.key = key;
  }

  /** Reads an input, a message or anything else that takes no argument. */
  @Nullable Object root(Step step) throws Exception {
    int known = 0;
    while (known < size && steps[known] != step) {
      known++;
    }
    if (known < size && results[known] != OF_ITEM) {
      return results[known];
    }
    InputRead read = step.operation instanceof InputRead own ? own : null;
    Object result =
        read != null ? host.read(read.input()) : step.operation.apply(host, Result.NO_ARGUMENTS);
    result = read != null && read.whole() ? key.snapshot(result) : result;
    if (known == size) {
      add(step, null, read != null && host.isOfItem(read.input()) ? OF_ITEM : result);
    }
    return result;
  }

  /**
   * Makes a read with one argument. The result is remembered if all the items share that argument,
   * as they do a bundle of messages.
   */
  @Nullable Object ofOne(Step step, @Nullable Object target) throws Exception {
    boolean isShared = false;
    for (int i = 0; i < size; i++) {
      if (steps[i] == step && targets[i] == target) {
        return results[i];
      }
      isShared |= results[i] == target;
    }
    Object result = step.operation.apply(host, new Object[] {target});
    if (isShared) {
      add(step, target, result);
    }
    return result;
  }

  private void add(Step step, @Nullable Object target, @Nullable Object result) {
    if (size < MAX_READS) {
      steps[size] = step;
      targets[size] = target;
      results[size++] = result;
    }
  }

  /** Forgets what the application's code may have changed. What is fixed for a request stays. */
  void forgetInputs() {
    int before = size;
    size = 0;
    for (int i = 0; i < before; i++) {
      if (steps[i].kind == Kind.FIXED || results[i] == OF_ITEM) {
        add(steps[i], null, results[i]);
      }
    }
  }

  void clear() {
    size = 0;
  }
}
