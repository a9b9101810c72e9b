package dev.dollhouse.internal.purge;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Small records that nodes share, by name, such as their {@link Heartbeats}. Each call throws if
 * the store fails.
 */
public interface NodeStore {
  /** Returns each record in order, with null for one that is absent. */
  List<byte @Nullable []> getAll(List<String> names);

  /** Atomically sets a record if it has the expected value, and tells whether it did. */
  boolean replace(String name, byte @Nullable [] expected, byte[] value, Duration ttl);
}
