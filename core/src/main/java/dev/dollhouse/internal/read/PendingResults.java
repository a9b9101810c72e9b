package dev.dollhouse.internal.read;

import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Operation.Kind;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Results that a lookup got before it missed. The render that follows takes them instead of reading
 * again, so that no call is made twice and no stream is found used up.
 */
public final class PendingResults {
  /** What {@link #take} gives for a read that has to be made. */
  public static final Object NONE = new Object();

  /**
   * How many results a search may pass over. A lookup may have tried a few harmless reads that the
   * render does not make.
   */
  private static final int MAX_SKIPPED = 64;

  private final Trace trace;
  private final BitSet calls = new BitSet();
  private final @Nullable PendingResults older;
  private int next;

  /**
   * Copies the trace.
   *
   * @param older the results of an earlier lookup, which are searched after these
   */
  public PendingResults(Trace trace, @Nullable PendingResults older) {
    this.trace = trace.copy();
    this.older = older;
    for (int i = 0; i < trace.size(); i++) {
      if (trace.step(i).kind == Kind.CODE) {
        calls.set(i);
      }
    }
  }

  /** Returns the reads that it holds the results of. */
  public Trace trace() {
    return trace;
  }

  /** Tells whether it holds the result of a call that has not been taken. */
  public boolean holdsCalls() {
    return !calls.isEmpty() || (older != null && older.holdsCalls());
  }

  /**
   * Returns the lookup's result for the same read, or {@link #NONE}. If the read threw, so does
   * this. Each result is returned only once.
   */
  public @Nullable Object take(Operation operation, @Nullable Object[] arguments) throws Exception {
    Kind kind = operation.kind();
    if (kind == Kind.INPUT || kind == Kind.FIXED) {
      return NONE;
    }
    for (PendingResults each = this; each != null; each = each.older) {
      int found =
          kind == Kind.CODE ? each.findCall(operation, arguments) : each.find(operation, arguments);
      if (found >= 0) {
        if (each.trace.result(found) instanceof Trace.Failure failure) {
          throw failure.error();
        }
        return each.trace.result(found);
      }
    }
    return NONE;
  }

  private int findCall(Operation operation, @Nullable Object[] arguments) {
    int first = calls.nextSetBit(0);
    for (int i = first; i >= 0; i = calls.nextSetBit(i + 1)) {
      if (matches(i, operation, arguments)) {
        calls.clear(i);
        next = i == first ? i + 1 : next;
        return i;
      }
    }
    return -1;
  }

  /** Looks no further than the next call, which may have changed what was read after it. */
  private int find(Operation operation, @Nullable Object[] arguments) {
    int end = Math.min(trace.size(), next + MAX_SKIPPED);
    for (int i = next; i < end && !calls.get(i); i++) {
      if (matches(i, operation, arguments)) {
        next = i + 1;
        return i;
      }
    }
    return -1;
  }

  private boolean matches(int position, Operation operation, @Nullable Object[] arguments) {
    Step step = trace.step(position);
    if (step.arguments.length != arguments.length || !step.operation.equals(operation)) {
      return false;
    }
    for (int i = 0; i < arguments.length; i++) {
      int at = step.argument(i, position);
      Object had = trace.result(at);
      // A bean or helper may be a new object each time that it is named.
      if (had != arguments[i]
          && !(had != null && isEqualValue(had, arguments[i]))
          && !isNamed(trace.step(at))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isNamed(Step step) {
    return step.kind == Kind.FIXED && !(step.operation instanceof Constant);
  }

  private static boolean isEqualValue(Object one, @Nullable Object other) {
    return one instanceof Comparable && Shapes.isJdk(one.getClass()) && one.equals(other);
  }
}
