package dev.dollhouse.internal.key;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Remembers what is cheap to work out again, and forgets all of it when full. A read costs less
 * than one from a cache that tracks use. Thread-safe.
 */
public final class BoundedMap<K, V> {
  private final Map<K, V> known = new ConcurrentHashMap<>();
  private final int maxSize;

  public BoundedMap(int maxSize) {
    this.maxSize = maxSize;
  }

  public V get(K key, Function<K, V> compute) {
    V value = known.get(key);
    if (value == null) {
      value = compute.apply(key);
      if (known.size() >= maxSize) {
        known.clear();
      }
      known.put(key, value);
    }
    return value;
  }
}
