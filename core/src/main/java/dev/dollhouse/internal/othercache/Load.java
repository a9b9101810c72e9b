package dev.dollhouse.internal.othercache;

import dev.dollhouse.internal.block.Capture;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.KnownTags;
import dev.dollhouse.internal.purge.Stamp;
import org.jspecify.annotations.Nullable;

/** Records what one thread reads while it loads a value for another library's cache. */
final class Load {
  private final Engine engine;
  private final Stamp start;
  private final Capture capture;

  Load(Engine engine) {
    this.engine = engine;
    this.start = engine.stampOf(null);
    this.capture = new Capture(engine, true);
  }

  void giveUp() {
    capture.giveUp();
  }

  /** Ends the load. Returns null if it read nothing that is watched, or too much to record. */
  @Nullable Origin end() {
    KnownTags read;
    try {
      read = capture.endWithTags();
    } catch (RuntimeException e) {
      // A model's id is the application's code, and its failure must not fail the put.
      return null;
    }
    if (read == null || read.tags().isEmpty()) {
      return null;
    }
    var stamp = new Stamp(start.position(), read.tags(), start.began());
    // Without this, writes to these tags' data would be skipped until an entry shows the value, and
    // all of them would then invalidate the origin.
    engine.usage().add(stamp);
    return new Origin(stamp, engine.now(), read.freshUntil());
  }
}
