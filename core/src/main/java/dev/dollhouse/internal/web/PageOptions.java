package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What application code has asked for this request's page, before or while it was rendered. */
public final class PageOptions {
  static final String SKIPPED = "the application opted out";

  public final List<String> tags = new ArrayList<>(0);
  public Duration ttl = Durations.MAX;
  public boolean skipped;
}
