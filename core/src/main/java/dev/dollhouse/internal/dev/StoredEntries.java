package dev.dollhouse.internal.dev;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The latest entries that one block has stored, by a hash of their keys. */
final class StoredEntries {
  private static final int MAX_KEPT = 2000;

  private final Map<Long, StoredEntry> kept = new LinkedHashMap<>();

  private final MemoryQuota quota;

  private long count;

  StoredEntries(MemoryQuota quota) {
    this.quota = quota;
  }

  @Nullable StoredEntry get(long key) {
    return kept.get(key);
  }

  void put(long key, StoredEntry stored) {
    StoredEntry old = kept.remove(key);
    if (old == null) {
      count++;
    } else {
      quota.release(old.cells());
    }
    while (kept.size() >= MAX_KEPT || !quota.reserve(stored.cells())) {
      if (kept.isEmpty()) {
        return;
      }
      StoredEntry eldest = requireNonNull(kept.remove(kept.keySet().iterator().next()));
      quota.release(eldest.cells());
    }
    kept.put(key, stored);
  }

  long count() {
    return count;
  }

  Collection<StoredEntry> kept() {
    return kept.values();
  }

  /** Tells whether two entries that differ in this source alone have different output. */
  boolean outputDependsOn(String source) {
    return !outputIsDecidedWithout(List.of(source));
  }

  /** Tells whether entries that differ only in these sources always have the same output. */
  boolean outputIsDecidedWithout(Collection<String> sources) {
    Map<Long, Long> outputs = new HashMap<>();
    return kept.values().stream()
        .allMatch(
            entry ->
                outputs.computeIfAbsent(entry.hashWithout(sources), unused -> entry.content())
                    == entry.content());
  }

  /** Returns how many keys there would be if these sources were not in them. */
  long countWithout(Collection<String> sources) {
    return kept.values().stream().mapToLong(entry -> entry.hashWithout(sources)).distinct().count();
  }
}
