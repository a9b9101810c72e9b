package dev.dollhouse.internal.read;

import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.store.Input;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that a body has read, with the operation and the arguments that gave it. It is valid for
 * one render.
 */
public final class Result {
  /** Whether a hit reads the value again and, if not, why that is safe. */
  public enum Origin {
    /** It is read again. */
    REPEATED,
    /** The template's text and what is in the key already decide it. */
    CONSTANT,
    /** It is a function of other results, which can be keyed instead. */
    COMPUTED,
    /** It comes from a {@code CacheKeyed} or registered model, whose id and version are keyed. */
    MODEL,
    /** It comes from the clock. */
    CLOCK,
    /** It comes from an association that was not loaded, whose id is keyed. */
    UNLOADED,
    /** The block's {@code ignore} names it, or what it is read from. */
    IGNORED,
    /** It comes from other code that a hit does not run. The context is keyed. */
    SKIPPED;

    /**
     * Tells whether a hit neither reads the value nor can work it out. That holds from {@link
     * #MODEL} on.
     */
    public boolean isHidden() {
      return compareTo(MODEL) >= 0;
    }
  }

  @SuppressWarnings("MutablePublicArray") // It is empty.
  public static final Result[] NO_ARGUMENTS = {};

  /** The result of a step that gives no value. */
  public static final Result NONE = constant(null);

  final @Nullable Object value;
  final Origin origin;
  final @Nullable Operation operation;
  final Result[] arguments;

  /** Its position in the trace, or -1 while no step gives it. */
  int position = -1;

  /** The ways in which it has been keyed, one bit for each. */
  int keyings;

  boolean steers;
  boolean shared;

  /** The head of a linked list of the results that plain getters have given on this value. */
  @Nullable Result firstProperty;

  @Nullable Result nextProperty;

  /** How many calls of the application's code the render had made before this read. */
  int callsBefore;

  private @Nullable String name;
  private boolean tagged;

  Result(@Nullable Object value, Origin origin, @Nullable Operation operation, Result[] arguments) {
    this.value = value;
    this.origin = origin;
    this.operation = operation;
    this.arguments = arguments;
  }

  /** Returns the status of a loop inside the body, at one of its items. */
  public static Result loopStatus(Object status, Result item) {
    return new Result(status, Origin.COMPUTED, null, new Result[] {item});
  }

  public boolean isLoopStatus() {
    return origin == Origin.COMPUTED && operation == null;
  }

  public static @Nullable Object[] valuesOf(Result[] results) {
    @Nullable Object[] values = new Object[results.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = results[i].value;
    }
    return values;
  }

  public static Result constant(@Nullable Object value) {
    return new Result(value, Origin.CONSTANT, null, NO_ARGUMENTS);
  }

  /** Returns a result that no read gives, and that a hit knows nothing of. */
  public static Result hidden(@Nullable Object value, Origin origin) {
    return new Result(value, origin, null, NO_ARGUMENTS);
  }

  public @Nullable Object value() {
    return value;
  }

  public Origin origin() {
    return origin;
  }

  public @Nullable Operation operation() {
    return operation;
  }

  public List<Result> arguments() {
    return Arrays.asList(arguments);
  }

  /** Returns the variable or part of the request that it is, or null if it is anything else. */
  public @Nullable Input input() {
    return operation instanceof InputRead read ? read.input() : null;
  }

  /** Returns the variable, bean or class that it was read from. */
  public Result root() {
    return arguments.length == 0 ? this : arguments[0].root();
  }

  /** Sets the variable name that {@link #describe} shows, unless the result has a name already. */
  public void name(String variable) {
    boolean hasName = name != null || this == NONE || (operation != null && arguments.length == 0);
    name = hasName ? name : variable;
  }

  /** Marks the value as added to the render's tags, and tells whether it was not marked before. */
  public boolean markTagged() {
    boolean first = !tagged;
    tagged = true;
    return first;
  }

  /** Writes it as the author would, such as {@code p.price}. */
  public String describe() {
    if (name != null) {
      return name;
    }
    return operation != null
        ? operation.describe(Arrays.stream(arguments).map(Result::describe).toList())
        : origin == Origin.CONSTANT && (value == null || Shapes.isJdk(value.getClass()))
            ? new Constant(value).describe(List.of())
            : "…";
  }
}
