package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.LoopStatus;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.engine.IterationStatusVar;

/** Finds loop statuses among the values of variables. */
final class Statuses {
  private Statuses() {}

  /** Returns the status that a value is, Thymeleaf's own included, or null if it is none. */
  static @Nullable LoopStatus of(@Nullable Object value) {
    if (value instanceof IterationStatusVar own) {
      return LoopStatus.of(
          own.getIndex(), own.getSize(), own.hasSize() && own.isLast(), own.getCurrent());
    }
    return value instanceof LoopStatus status ? status : null;
  }
}
