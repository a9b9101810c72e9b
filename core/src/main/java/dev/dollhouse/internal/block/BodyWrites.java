package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The request attributes that a body has written. A hit would not write them, so the render is
 * stored only if the body restores each before it ends.
 */
final class BodyWrites {
  private final Map<Input, @Nullable Object> originals = new LinkedHashMap<>();
  private final Set<String> removedWhileAbsent = new LinkedHashSet<>();

  void add(Input input, @Nullable Object before, @Nullable Object after) {
    if (!originals.containsKey(input)) {
      originals.put(input, before);
    }
    if (before == null && after == null) {
      removedWhileAbsent.add(input.name());
    }
  }

  /** Tells whether the body gave an input this value. */
  boolean defines(Input input, @Nullable Object value) {
    return originals.containsKey(input) && originals.get(input) != value;
  }

  /** Returns the value that each written input had before. */
  Map<Input, @Nullable Object> originals() {
    return originals;
  }

  /** Returns the names of the attributes that the body removed although they were absent. */
  Set<String> removedWhileAbsent() {
    return removedWhileAbsent;
  }
}
