package dev.dollhouse.store;

import dev.dollhouse.key.Key;
import dev.dollhouse.purge.Journal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps entries and the purge log. Every entry carries its lifetime, so nothing can be written
 * without one. A store may drop any entry at any time. Implementations are thread-safe.
 */
public interface Store extends Journal, AutoCloseable {
  /**
   * Reads a batch. The result has a place for each key, which is null if the key is null, or its
   * entry is absent or past {@link Lifetime#keepUntil}.
   *
   * @param now milliseconds since the epoch
   */
  @Nullable Entry[] read(@Nullable Key[] keys, long now);

  /** Reads a batch of one. */
  default @Nullable Entry read(Key key, long now) {
    return read(new Key[] {key}, now)[0];
  }

  /** Writes a batch, each entry over whatever its slot held. */
  void write(List<Entry> entries, long now);

  @Override
  void close();
}
