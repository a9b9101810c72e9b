package dev.dollhouse.internal.block;

import static com.google.common.base.Preconditions.checkArgument;

import dev.dollhouse.internal.purge.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How long one render may be kept, and the tags that its author gave it. */
public record Policy(Duration ttl, Duration stale, @Nullable Instant until, List<String> tags) {
  /**
   * Reads the values of the four attributes, each null if absent.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  public static Policy of(
      Engine engine,
      @Nullable Object ttl,
      @Nullable Object stale,
      @Nullable Object until,
      @Nullable Object tags) {
    checkArgument(
        ttl != null,
        "ttl gave null. Every block must expire: give a Duration, or text such as 1h.");
    return new Policy(
        Durations.of("ttl", ttl),
        stale == null ? Duration.ZERO : Durations.of("stale", stale),
        Options.until(until),
        // A tag may hold a visitor's text, so one that is too long must not throw here. EntryWriter
        // refuses the entry instead.
        TagTargets.tags(engine.shapes, tags, Tags::spell));
  }
}
