package dev.dollhouse.internal.dev.page;

import dev.dollhouse.report.StoreAudit;
import org.jspecify.annotations.Nullable;

/** The result of an action, which the next page shows beside the form that was used. */
record Outcome(String message, boolean failed, @Nullable StoreAudit audit) {
  /** The id of the message. Each form leads to it, so a browser scrolls there and focuses it. */
  static final String ID = "outcome";

  static final Outcome NONE = done("");
  static final Outcome STARTED_OVER =
      done("Started over. The report is empty and every entry is purged.");

  static Outcome done(String message) {
    return new Outcome(message, false, null);
  }

  static Outcome audited(String message, StoreAudit audit) {
    return new Outcome(message, false, audit);
  }

  static Outcome failed(String message) {
    return new Outcome(message, true, null);
  }

  /** Tells whether the message belongs at the top of the page, and not in the store's section. */
  boolean isAtTop() {
    return equals(STARTED_OVER);
  }

  void write(Html html) {
    if (!message.isEmpty()) {
      html.add(
          "<p class='notice' role='{}' id='{}' tabindex='-1'>{}</p>",
          failed ? "alert" : "status",
          ID,
          message);
    }
  }
}
