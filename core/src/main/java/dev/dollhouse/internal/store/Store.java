package dev.dollhouse.internal.store;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.SharedPurgeLog;
import dev.dollhouse.internal.purge.Sharing;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps entries and the purge log. Every entry carries its lifetime, so nothing can be written
 * without one. A store may drop any entry at any time. Implementations are thread-safe, and only
 * {@link #exchange}, {@link #sample} and {@link #delete} may throw. Times are milliseconds since
 * the epoch.
 */
public interface Store extends SharedPurgeLog, AutoCloseable {
  /**
   * Returns the entry that this process holds, unless it is past {@link Lifetime#keepUntil}. The
   * caller may reuse the key object, so the store must not keep it.
   */
  @Nullable Entry getLocal(Key key, long now);

  /** Keeps an entry in this process only, and replaces any entry with the same key. */
  void putLocal(Entry entry, long now);

  /** Keeps an entry in this process, and queues it for the shared store. */
  default void put(Entry entry, long now) {
    putLocal(entry, now);
    putRemote(entry);
  }

  /** Queues an entry for the shared store, if there is one, without waiting. */
  default void putRemote(Entry entry) {}

  /**
   * Reads entries of one block from the shared store, in one round trip. The result has an element
   * for each address. It is null unless a live entry of that version was found within the budget.
   */
  default @Nullable Entry[] getRemote(
      String block, List<Address> addresses, long now, Budget budget) {
    return new Entry[addresses.size()];
  }

  /** Returns null if no other node shares this store. */
  default @Nullable Sharing sharing() {
    return null;
  }

  /** Returns null if no other node shares this store. */
  default @Nullable Records records() {
    return null;
  }

  /** Returns a warning if the shared server's settings will cause trouble once it is full. */
  default Optional<String> risk() {
    return Optional.empty();
  }

  /** Waits until the queued entries are in the shared store, and tells whether they are. */
  default boolean flush(Duration timeout) {
    return true;
  }

  /** Samples the shared server's keys, or measures the entries in this process if there is none. */
  List<ShardSample> sample(long now);

  /** Deletes the entries with a block's label, here and on a shared server, and counts them. */
  long delete(String block, long now);

  /** Returns how many calls to a shared server have failed. */
  default long failures() {
    return 0;
  }

  /** Returns the entries that this process holds. */
  MemoryStore near();

  /** Drops the entries that this process holds. */
  void forget();

  @Override
  void close();

  /** An entry's key, and the version that the entry must have. */
  record Address(Key key, Key version) {}
}
