package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What application code has asked for this request's page, before or while it was rendered. */
public final class PageOptions {

  public final List<String> tags = new ArrayList<>(0);
  public Duration ttl = Durations.MAX;
  public boolean skipped;

  /** Whether the page is an error handler's answer to an exception. */
  boolean handledError;

  /**
   * The last session attribute that the page changed, for the message that says why the page was
   * not stored.
   */
  @Nullable String changedSessionAttribute;
}
