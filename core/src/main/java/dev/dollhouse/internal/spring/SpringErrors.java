package dev.dollhouse.internal.spring;

import org.jspecify.annotations.Nullable;
import org.springframework.validation.BindingResult;

/** Keys Spring's binding results, which form tags read their values from. */
public final class SpringErrors {
  private SpringErrors() {}

  /**
   * Returns the bound object of a binding result without errors. Any other value is returned
   * unchanged.
   */
  public static @Nullable Object keyable(@Nullable Object value) {
    if (SpringEnvironment.CONTEXT && value instanceof LazyBindingResult result) {
      return result.lazy;
    }
    return SpringEnvironment.CONTEXT && value instanceof BindingResult result && !result.hasErrors()
        ? result.getTarget()
        : value;
  }

  /**
   * Replaces a binding result for a {@code cache.lazy} with one for the value inside. Any other
   * value is returned unchanged.
   */
  public static @Nullable Object seeingThroughLazy(@Nullable Object value) {
    return SpringEnvironment.CONTEXT ? LazyBindingResult.insteadOf(value) : value;
  }

  public static boolean hasErrors(@Nullable Object value) {
    return SpringEnvironment.CONTEXT && value instanceof BindingResult result && result.hasErrors();
  }

  /** Returns the bound object of a binding result. Any other value is returned unchanged. */
  public static @Nullable Object target(Object value) {
    return SpringEnvironment.CONTEXT && value instanceof BindingResult result
        ? result.getTarget()
        : value;
  }
}
