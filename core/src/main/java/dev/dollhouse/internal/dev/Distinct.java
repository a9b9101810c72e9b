package dev.dollhouse.internal.dev;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashSet;
import java.util.Set;

/** Counts different hashes up to a limit. */
final class Distinct {
  private static final int LIMIT = 1000;

  private final Set<Long> hashes = new HashSet<>();
  private final MemoryQuota quota;
  private boolean capped;

  Distinct(MemoryQuota quota) {
    this.quota = quota;
  }

  /** Tells whether the hash is new. Past the limit, any that was not kept is. */
  @CanIgnoreReturnValue
  boolean add(long hash) {
    if (hashes.contains(hash)) {
      return false;
    } else if (hashes.size() < LIMIT && quota.take(1)) {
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
