package dev.dollhouse.internal.dev;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.store.Lifetime;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The latest keys that one block has stored. */
final class Keys {
  private static final int MAX_KEPT = 2000;

  /** One stored entry, with the number of the request that made it. */
  record Stored(Map<String, Sample> parts, long request, long content, Lifetime lifetime) {
    int cells() {
      return 2 + parts.values().stream().mapToInt(part -> 2 + 2 * part.items().size()).sum();
    }

    /** Stands for the values of the parts that pass a test. */
    long hashOf(Predicate<Sample> test) {
      long hash = 0;
      for (Sample part : parts.values()) {
        hash = test.test(part) ? 31 * hash + part.hash() + 1 : hash;
      }
      return hash;
    }

    long hashWithout(Collection<String> sources) {
      return hashOf(part -> !sources.contains(part.source()));
    }

    /** Stands for the model in a variable whatever its state, or else for what is read from it. */
    long identityOf(String source) {
      for (Sample part : parts.values()) {
        if (part.source().equals(source) && !part.model().isEmpty()) {
          return part.model().hashCode();
        }
      }
      return hashOf(part -> part.source().equals(source));
    }
  }

  private final Map<Long, Stored> kept = new LinkedHashMap<>();

  private final MemoryQuota quota;

  private long count;

  Keys(MemoryQuota quota) {
    this.quota = quota;
  }

  @Nullable Stored get(long key) {
    return kept.get(key);
  }

  void put(long key, Stored stored) {
    Stored old = kept.remove(key);
    if (old == null) {
      count++;
    } else {
      quota.give(old.cells());
    }
    while (kept.size() >= MAX_KEPT || !quota.take(stored.cells())) {
      if (kept.isEmpty()) {
        return;
      }
      Stored eldest = requireNonNull(kept.remove(kept.keySet().iterator().next()));
      quota.give(eldest.cells());
    }
    kept.put(key, stored);
  }

  long count() {
    return count;
  }

  Collection<Stored> kept() {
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
                outputs.computeIfAbsent(entry.hashWithout(sources), unused -> entry.content)
                    == entry.content);
  }

  /** Returns how many keys there would be if these sources were not in them. */
  long countWithout(Collection<String> sources) {
    return kept.values().stream().mapToLong(entry -> entry.hashWithout(sources)).distinct().count();
  }
}
