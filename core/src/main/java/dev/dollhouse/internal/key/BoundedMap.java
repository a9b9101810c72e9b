package dev.dollhouse.internal.key;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A cache for values that are cheap to compute again. It empties itself when it is full, so a read
 * needs no bookkeeping. Thread-safe.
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
