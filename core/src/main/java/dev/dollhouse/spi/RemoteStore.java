package dev.dollhouse.spi;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A key-value server that all nodes share. Implement this to keep the cache in a store that
 * Dollhouse has no client for.
 *
 * <p>Only {@link #getAll}, {@link #put} and {@link #replace} are required. Dollhouse calls them
 * from several of its own threads at once, and they may block or throw. The rules are:
 *
 * <ul>
 *   <li>A read must see every write that has returned, on any node.
 *   <li>The store may drop any key at any time.
 *   <li>A key is at most 250 characters of printable ASCII without spaces, and is case-sensitive.
 *   <li>A lifetime is between a millisecond and eleven years. A key may outlive it by two seconds.
 *   <li>A store with several servers must keep all keys that contain <code>{log}</code> on one of
 *       them.
 * </ul>
 */
public interface RemoteStore extends AutoCloseable {
  /**
   * Returns the value of each key in order, with null for one that is absent or has expired. There
   * is at least one key.
   */
  List<byte @Nullable []> getAll(List<String> keys);

  /** Sets a key's value and its lifetime. */
  void put(String key, byte[] value, Duration ttl);

  /**
   * Compares and sets: atomically sets a key's value and lifetime if the key has the expected
   * value. Returns true if it did.
   *
   * @param expected null if the key should be absent or expired
   */
  boolean replace(String key, byte @Nullable [] expected, byte[] value, Duration ttl);

  /** Does a batch of {@link #put}s, which need not be atomic. No key appears twice. */
  default void putAll(List<Write> writes) {
    writes.forEach(write -> put(write.key(), write.value(), write.ttl()));
  }

  /**
   * Returns the size of the largest value that the store accepts, which must be at least 65,536
   * bytes. Dollhouse splits larger values.
   */
  default int maxValueSize() {
    return 1_000_000;
  }

  /** Returns how often each node asks the store for new purges, which must be at most 200 ms. */
  default Duration pollInterval() {
    return Duration.ofMillis(100);
  }

  /** Returns how many threads on one node may read from the store at once. */
  default int maxReaders() {
    return 8;
  }

  /** Tells whether a call that takes too long may be interrupted. */
  default boolean isInterruptible() {
    return true;
  }

  /**
   * Says why a call threw and how to fix it, for the log. It must not block or quote a password.
   */
  default String explain(Throwable failure) {
    return failure + ". Check that the store is up and can be reached.";
  }

  /**
   * Returns a warning if the server's settings will cause trouble once it is full, such as having
   * no eviction policy. Dev mode reports it.
   */
  default Optional<String> risk() {
    return Optional.empty();
  }

  /**
   * Does a bounded amount of housekeeping, such as deleting expired keys. Each node calls this
   * every few seconds, and again at once if it returns true.
   */
  default boolean sweep() {
    return false;
  }

  /**
   * Returns a namespace's purge log, if the server has a better way to keep one than as ordinary
   * values. Dollhouse calls this once, at start-up, and it must not contact the server.
   */
  default Optional<NativeLog> nativeLog(String namespace) {
    return Optional.empty();
  }

  /**
   * Returns a {@link Shard} for each server, through which the audit lists the keys. The list is
   * empty if the store cannot list its keys.
   */
  default List<Shard> shards() {
    return List.of();
  }

  /** Ends the store's connections and threads. */
  @Override
  default void close() {}

  /** The arguments of one {@link #put}. */
  @SuppressWarnings("ArrayRecordComponent")
  record Write(String key, byte[] value, Duration ttl) {}
}
