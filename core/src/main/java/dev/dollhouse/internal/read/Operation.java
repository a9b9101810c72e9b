package dev.dollhouse.internal.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a template does to get a value: a getter, a call, a comparison. Equal operations
 * do the same, and {@code toString} tells them apart in the same way on every node.
 *
 * <p>Nodes pass operations to each other, so each is a record or enum of plain data, or {@link
 * Portable}.
 */
public interface Operation {
  /** What repeating the operation involves, which decides when a lookup may do so. */
  enum Kind {
    /** Looks up a variable or a part of the request. */
    INPUT,
    /** Gives the same result all through a request, as looking up a message or a bean does. */
    FIXED,
    /** Looks at an object and changes nothing, so that it does no harm to try. */
    STATE,
    /** Depends on its arguments alone, so that they can stand for its result in a key. */
    FUNCTION,
    /** Reads the clock, which is allowed to lag. */
    CLOCK,
    /** Runs the application's code, which may do anything. */
    CODE
  }

  Kind kind();

  @Nullable Object apply(Source source, @Nullable Object[] arguments) throws Exception;

  /** Returns the operation as a template would spell it, given the spellings of its arguments. */
  String describe(List<String> arguments);

  /** Tells whether it is done to its first argument, as a getter is. */
  default boolean hasTarget() {
    return true;
  }

  /**
   * Tells whether the operation has few possible results, as a comparison does. Each result is then
   * an {@link Outcome} with a path of its own.
   */
  default boolean branches() {
    return false;
  }
}
