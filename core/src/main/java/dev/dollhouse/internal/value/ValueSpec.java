package dev.dollhouse.internal.value;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The options of one value cache, already checked. A stale time of zero is none.
 *
 * @param name in lower case, since it is a tag
 * @param shared whether the application's thread-locals stay out of its keys
 */
public record ValueSpec(
    String name,
    Duration ttl,
    Duration staleWhileRefresh,
    Duration staleOnError,
    Duration retryAfter,
    @Nullable Duration timeout,
    @Nullable Executor executor,
    List<String> tags,
    boolean shared) {
  /** Returns how long past its TTL a value is of any use. */
  long staleMillis() {
    return Math.max(staleWhileRefresh.toMillis(), staleOnError.toMillis());
  }

  boolean leavesCallersThread() {
    return timeout != null || !staleWhileRefresh.isZero();
  }
}
