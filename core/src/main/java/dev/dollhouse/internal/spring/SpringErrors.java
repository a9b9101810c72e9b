package dev.dollhouse.internal.spring;

import org.jspecify.annotations.Nullable;
import org.springframework.validation.BindingResult;

/** Keys Spring's binding results, which form tags read their values from. */
public final class SpringErrors {
  private SpringErrors() {}

  /** Returns the bound object for a result without errors. Any other value is itself. */
  public static @Nullable Object keyable(@Nullable Object value) {
    if (SpringEnvironment.CONTEXT && value instanceof LazyBindingResult result) {
      return result.lazy;
    }
    return SpringEnvironment.CONTEXT && value instanceof BindingResult result && !result.hasErrors()
        ? result.getTarget()
        : value;
  }

  /** Returns a result that binds the value of a {@code cache.lazy}. Any other value is itself. */
  public static @Nullable Object seeingThroughLazy(@Nullable Object value) {
    return SpringEnvironment.CONTEXT ? LazyBindingResult.insteadOf(value) : value;
  }

  public static boolean hasErrors(@Nullable Object value) {
    return SpringEnvironment.CONTEXT && value instanceof BindingResult result && result.hasErrors();
  }

  /** Returns the object that a binding result binds. Any other value is itself. */
  public static @Nullable Object target(Object value) {
    return SpringEnvironment.CONTEXT && value instanceof BindingResult result
        ? result.getTarget()
        : value;
  }
}
