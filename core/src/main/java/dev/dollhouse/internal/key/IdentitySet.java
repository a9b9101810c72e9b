package dev.dollhouse.internal.key;

import com.google.common.collect.Sets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A set of objects by identity. It compares the first few one by one, because most blocks show few
 * models, and the first identity hash of a freshly loaded object is a call into the JVM.
 */
final class IdentitySet {
  private static final int FEW = 24;

  private final Object[] first = new Object[FEW];
  private @Nullable Set<Object> rest;
  private int size;

  /** Adds an object, and tells whether it is new. */
  boolean add(Object value) {
    for (int i = Math.min(size, FEW) - 1; i >= 0; i--) {
      if (first[i] == value) {
        return false;
      }
    }
    if (size < FEW) {
      first[size] = value;
    } else {
      rest = rest != null ? rest : Sets.newIdentityHashSet();
      if (!rest.add(value)) {
        return false;
      }
    }
    size++;
    return true;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
    rest = null;
  }
}
