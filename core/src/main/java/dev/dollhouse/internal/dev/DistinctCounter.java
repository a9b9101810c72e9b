package dev.dollhouse.internal.dev;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashSet;
import java.util.Set;

/** Counts different hashes up to a limit. */
final class DistinctCounter {
  private static final int LIMIT = 1000;

  private final Set<Long> hashes = new HashSet<>();
  private final MemoryQuota quota;
  private boolean capped;

  DistinctCounter(MemoryQuota quota) {
    this.quota = quota;
  }

  /**
   * Adds a hash, and tells whether it is new. Past the limit, each hash that was not kept counts as
   * new.
   */
  @CanIgnoreReturnValue
  boolean add(long hash) {
    if (hashes.contains(hash)) {
      return false;
    } else if (hashes.size() < LIMIT && quota.reserve(1)) {
      hashes.add(hash);
    } else {
      capped = true;
    }
    return true;
  }

  int count() {
    return hashes.size();
  }

  boolean isCapped() {
    return capped;
  }
}
