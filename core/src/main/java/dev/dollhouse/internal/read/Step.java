package dev.dollhouse.internal.read;

import dev.dollhouse.internal.key.KeyBuilder;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One read in a render: an operation, the earlier steps that give its arguments, its {@link
 * Outcome}, and how its result is keyed. It holds no result, so many renders can share it.
 * Immutable.
 */
public final class Step {
  final Operation operation;

  /** How many steps back each argument is, so that the items of a loop have equal steps. */
  final int[] arguments;

  final Keying keying;

  /**
   * Whether the result's exact value may decide what the template reads next, as the text in a
   * {@code th:switch} does.
   */
  final boolean steers;

  final Outcome outcome;
  final Operation.Kind kind;

  /** How a lookup makes the read. The common ways need no argument array and no virtual call. */
  final Shortcut shortcut;

  /** How many steps back the first argument is. */
  final int target;

  /**
   * The class that the result must have if the outcome is of the kind {@code CLASS}, and else null.
   */
  final @Nullable Class<?> expectedClass;

  enum Shortcut {
    GETTER,
    ELEMENT,
    SIZE,
    AGAIN,
    /** The read has no argument, so it may be the same for every item of a loop. */
    ROOT,
    NOTHING,
    END,
    NONE
  }

  final @Nullable MethodHandle getter;

  /** Zero until it is first needed. A race only computes it twice. */
  private volatile long textHash;

  private volatile long readTextHash;

  Step(Operation operation, int[] arguments, Keying keying, boolean steers, Outcome outcome) {
    this.operation = operation;
    this.arguments = arguments;
    this.keying = keying;
    this.steers = steers;
    this.outcome = outcome;
    this.kind = operation.kind();
    this.getter =
        operation instanceof Member member && kind != Operation.Kind.CODE ? member.getter() : null;
    this.shortcut = getter != null ? Shortcut.GETTER : shortcutOf(operation, arguments.length);
    this.target = arguments.length == 0 ? 0 : arguments[0];
    this.expectedClass =
        outcome.kind() == Outcome.Kind.CLASS ? (Class<?>) outcome.expected() : null;
  }

  private static Shortcut shortcutOf(Operation operation, int arguments) {
    if (operation instanceof Element) {
      return Shortcut.ELEMENT;
    } else if (operation == Inspection.SIZE) {
      return Shortcut.SIZE;
    } else if (operation == Marker.USE || operation == Marker.SHARE) {
      return Shortcut.AGAIN;
    } else if (operation instanceof Marker) {
      return operation == Marker.END ? Shortcut.END : Shortcut.NOTHING;
    }
    return arguments == 0
            && operation.kind() != Operation.Kind.CODE
            && operation.kind() != Operation.Kind.STATE
            && operation.kind() != Operation.Kind.CLOCK
        ? Shortcut.ROOT
        : Shortcut.NONE;
  }

  static Step of(Marker marker) {
    return new Step(marker, new int[0], Keying.NONE, marker == Marker.HIDDEN_TEST, Outcome.ANY);
  }

  public Operation operation() {
    return operation;
  }

  public Keying keying() {
    return keying;
  }

  public boolean steers() {
    return steers;
  }

  public Outcome outcome() {
    return outcome;
  }

  public int argumentCount() {
    return arguments.length;
  }

  /** Returns the position of an argument in a trace, given this step's own. */
  public int argument(int number, int position) {
    return position - arguments[number];
  }

  /** Returns the same read without an outcome, which is what all its outcomes have in common. */
  Step read() {
    return new Step(operation, arguments, Keying.NONE, false, Outcome.ANY);
  }

  boolean isSameRead(Step other) {
    return (operation == other.operation || operation.equals(other.operation))
        && Arrays.equals(arguments, other.arguments);
  }

  /** Returns a hash that is the same on every node. */
  long textHash() {
    if (textHash == 0) {
      textHash = KeyBuilder.mix(0, toString());
    }
    return textHash;
  }

  /** Like {@link #textHash}, for the operation and its arguments alone. */
  long readTextHash() {
    if (readTextHash == 0) {
      readTextHash = KeyBuilder.mix(0, operation + Arrays.toString(arguments));
    }
    return readTextHash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Step step
        && keying == step.keying
        && steers == step.steers
        && isSameRead(step)
        && outcome.equals(step.outcome);
  }

  @Override
  public int hashCode() {
    int read = 31 * operation.hashCode() + Arrays.hashCode(arguments);
    return 31 * (31 * read + keying.hashCode() + (steers ? 1 : 0))
        + Objects.hashCode(outcome.expected());
  }

  @Override
  public String toString() {
    return operation + Arrays.toString(arguments) + keying + (steers ? "? " : " ") + outcome;
  }
}
