package dev.dollhouse.internal.read;

import java.util.List;

/** Finds a bean, or a dialect's helper, by its name. */
public interface Service extends Operation {
  /** Returns the name as an expression has it, such as {@code @cart}. */
  String name();

  /** Tells whether the bean is scoped to a request, a session or the like. */
  boolean isScoped();

  @Override
  default Kind kind() {
    return Kind.FIXED;
  }

  @Override
  default String describe(List<String> arguments) {
    return name();
  }
}
