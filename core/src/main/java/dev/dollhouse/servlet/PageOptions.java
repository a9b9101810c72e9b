package dev.dollhouse.servlet;

import dev.dollhouse.engine.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What application code has asked for this request's page, before or while it was rendered. */
final class PageOptions {
  static final String SKIPPED = "the application opted out";

  final List<String> tags = new ArrayList<>(0);
  Duration ttl = Durations.MAX;
  boolean skipped;
}
