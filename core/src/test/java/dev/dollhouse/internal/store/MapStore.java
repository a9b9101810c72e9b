package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.spi.RemoteStore;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A store with only the three required methods. A test can make it lose values or fail calls. */
class MapStore implements RemoteStore {
  final Map<String, byte[]> values = new ConcurrentSkipListMap<>();

  /** Runs before and after each call. */
  volatile Runnable around = () -> {};

  final AtomicInteger reads = new AtomicInteger();
  final AtomicInteger writes = new AtomicInteger();

  @Override
  public List<byte[]> getAll(List<String> keys) {
    around.run();
    reads.incrementAndGet();
    List<byte[]> found = keys.stream().map(values::get).toList();
    around.run();
    return found;
  }

  @Override
  public void put(String key, byte[] value, Duration ttl) {
    around.run();
    set(key, value, ttl);
    around.run();
  }

  @Override
  public boolean replace(String key, byte[] expected, byte[] value, Duration ttl) {
    around.run();
    boolean same;
    synchronized (this) {
      same = Arrays.equals(values.get(key), expected);
      if (same) {
        set(key, value, ttl);
      }
    }
    around.run();
    return same;
  }

  /** A lifetime of a second ends at once, and no other does. */
  private void set(String key, byte[] value, Duration ttl) {
    assertThat(key).matches("[!-~]{1,250}");
    assertThat(value.length).isLessThanOrEqualTo(maxValueSize());
    assertThat(ttl).isPositive();
    writes.incrementAndGet();
    values.compute(key, (unused, old) -> ttl.equals(Duration.ofSeconds(1)) ? null : value);
  }

  long bytes() {
    return values.values().stream().mapToLong(value -> value.length).sum();
  }

  /** Loses each key that refers to no other. */
  void loseParts() {
    values.keySet().removeIf(StoreKeys::isPart);
  }
}
