package dev.dollhouse.internal.cdn;

import dev.dollhouse.internal.purge.NodeStore;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands in for a shared store's records when there is no shared store. One thread uses it. */
final class LocalNodeStore implements NodeStore {
  private final Map<String, byte[]> records = new HashMap<>();

  @Override
  public List<byte @Nullable []> getAll(List<String> names) {
    return names.stream().<byte @Nullable []>map(records::get).toList();
  }

  @Override
  public boolean replace(String name, byte @Nullable [] expected, byte[] value, Duration ttl) {
    boolean matches = Arrays.equals(records.get(name), expected);
    if (matches) {
      records.put(name, value);
    }
    return matches;
  }
}
