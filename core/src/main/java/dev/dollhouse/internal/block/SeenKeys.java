package dev.dollhouse.internal.block;

import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyBuilder;

/**
 * What has lately happened to keys on this node, for {@link Admission}. It keeps only hashes, so it
 * forgets old events and, very seldom, takes one key for another.
 */
final class SeenKeys {
  private static final int BYTES_OF_ENTRIES_PER_EVENT = 256;
  private static final int MIN_EVENTS = 1 << 15;
  private static final int MAX_EVENTS = 1 << 22;

  private final RecentHashes events;

  enum Event {
    /** A request rendered the key, or waited for another request's render of it. */
    WANTED,
    /** This node sent the key's entry to the shared store. */
    SHARED,
    /** This node got the key's entry from the shared store. */
    FETCHED
  }

  SeenKeys(long maxMemory) {
    long capacity = maxMemory / BYTES_OF_ENTRIES_PER_EVENT;
    this.events =
        RecentHashes.withoutValues((int) Longs.constrainToRange(capacity, MIN_EVENTS, MAX_EVENTS));
  }

  boolean has(Key key, Event event) {
    return events.contains(hashOf(key, event));
  }

  /** Notes an event, and tells whether it is new for the key. */
  @CanIgnoreReturnValue
  boolean add(Key key, Event event) {
    return events.add(hashOf(key, event));
  }

  @SuppressWarnings("EnumOrdinal") // The hash never leaves the process.
  private static int hashOf(Key key, Event event) {
    return (int) KeyBuilder.mix(KeyBuilder.mix(0, key.fullHash()), event.ordinal());
  }
}
