package dev.dollhouse.internal.context;

import org.jspecify.annotations.Nullable;

/**
 * Reads {@code ScopedValue}s by reflection, since Dollhouse is built for Java 17, which has none.
 */
final class ScopedValues {
  private ScopedValues() {}

  static boolean isOne(Class<?> type) {
    return type.getName().equals("java.lang.ScopedValue");
  }

  /** Returns a read-only view of a scoped value. */
  static ThreadLocal<@Nullable Object> asThreadLocal(Object scoped) {
    return new ThreadLocal<>() {
      @Override
      public @Nullable Object get() {
        try {
          Class<?> type = scoped.getClass();
          return (Boolean) type.getMethod("isBound").invoke(scoped)
              ? type.getMethod("get").invoke(scoped)
              : null;
        } catch (ReflectiveOperationException e) {
          throw new LinkageError(
              "This version of ScopedValue is not supported. Use Java 25 or later.", e);
        }
      }
    };
  }
}
