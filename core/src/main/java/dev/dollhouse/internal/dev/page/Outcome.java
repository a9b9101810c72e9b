package dev.dollhouse.internal.dev.page;

import dev.dollhouse.report.StoreAudit;
import org.jspecify.annotations.Nullable;

/** What an action has to show. */
record Outcome(String message, boolean failed, @Nullable StoreAudit audit) {
  static final Outcome NONE = done("");

  static Outcome done(String message) {
    return new Outcome(message, false, null);
  }

  static Outcome failed(String message) {
    return new Outcome(message, true, null);
  }
}
