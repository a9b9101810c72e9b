package dev.dollhouse.internal.dev;

import dev.dollhouse.internal.store.Lifetime;
import java.util.Collection;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What dev mode keeps of one stored entry.
 *
 * @param parts the parts of its key, by name
 * @param request the number of the request that stored it
 * @param content a hash of its output
 */
record StoredEntry(Map<String, PartSample> parts, long request, long content, Lifetime lifetime) {
  int cells() {
    return 2 + parts.values().stream().mapToInt(part -> 2 + 2 * part.items().size()).sum();
  }

  /** Returns a hash of the values of the parts that pass a test. */
  long hashOf(Predicate<PartSample> test) {
    long hash = 0;
    for (PartSample part : parts.values()) {
      hash = test.test(part) ? 31 * hash + part.hash() + 1 : hash;
    }
    return hash;
  }

  long hashWithout(Collection<String> sources) {
    return hashOf(part -> !sources.contains(part.source()));
  }

  /**
   * Returns a hash of the model that a variable holds, whatever its state. If it holds none,
   * returns a hash of what is read from it.
   */
  long identityOf(String source) {
    for (PartSample part : parts.values()) {
      if (part.source().equals(source) && !part.model().isEmpty()) {
        return part.model().hashCode();
      }
    }
    return hashOf(part -> part.source().equals(source));
  }
}
