package dev.dollhouse.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys on one server, which the audit walks a page at a time. Each call must do a bounded
 * amount of work, and only {@link #delete} may write. Any call may block or throw.
 */
public interface Shard {
  /** The cursor that begins a walk. */
  String START = "0";

  /** Returns roughly how many keys there are, those of other applications included. */
  long size();

  /**
   * Measures about {@code keys} keys, starting at the cursor. The audit uses the first pages as a
   * sample, so the order must not depend on the keys' prefixes.
   */
  Page<Usage> measure(String cursor, int keys);

  /**
   * Looks at about {@code keys} keys, starting at the cursor. Deletes and returns those that start
   * with the prefix.
   */
  Page<String> delete(String prefix, String cursor, int keys);

  /**
   * One step of a walk.
   *
   * @param next the cursor for the next step, or null after the last
   */
  record Page<T>(List<T> items, @Nullable String next) {}

  /**
   * The space that one key takes.
   *
   * @param expires whether the key has a lifetime
   * @param group the name under which the audit shows the key, or null to derive the name from the
   *     key
   */
  record Usage(String key, long bytes, boolean expires, @Nullable String group) {}
}
