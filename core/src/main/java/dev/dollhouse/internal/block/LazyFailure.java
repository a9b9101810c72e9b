package dev.dollhouse.internal.block;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the loader of a lazy value threw. Template engines wrap it, so the filter finds it again
 * among the causes of their error.
 *
 * @param attributesAtCall the request's attributes when the controller made the value, if Spring
 *     was there to tell
 */
public record LazyFailure(Throwable error, List<String> attributesAtCall) {
  private static final Cache<Throwable, List<String>> RAISED =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  /** Throws the error itself, even a checked one, as the call would have. It never returns. */
  RuntimeException raise() {
    RAISED.put(error, attributesAtCall);
    return Unchecked.rethrow(error);
  }

  /**
   * Returns the outermost loader's failure among the causes of an error, or null if there is none.
   */
  public static @Nullable LazyFailure causing(Throwable thrown) {
    Set<Throwable> seen = Sets.newIdentityHashSet();
    for (Throwable each = thrown; each != null && seen.add(each); each = each.getCause()) {
      List<String> attributes = RAISED.getIfPresent(each);
      if (attributes != null) {
        return new LazyFailure(each, attributes);
      }
    }
    return null;
  }
}
