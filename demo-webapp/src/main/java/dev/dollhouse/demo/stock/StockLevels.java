package dev.dollhouse.demo.stock;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;

/** Caches each product's stock level, and gives the last good level while the warehouse is down. */
public final class StockLevels {
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  private final ValueCache<Long, String> levels;
  private final Duration retryAfter;

  public StockLevels(FragmentCache cache, Warehouse warehouse, Duration ttl) {
    retryAfter = ttl;
    levels =
        cache
            .values("stock", Codec.text(), ttl)
            .staleOnError(Duration.ofHours(1))
            .timeout(TIMEOUT)
            .retryAfter(retryAfter)
            .build(id -> String.valueOf(warehouse.unitsOf(id)));
  }

  /** Empty if the warehouse fails, hangs or is overloaded, and no earlier level is cached. */
  public Optional<Integer> unitsOf(long productId) {
    try {
      return Optional.ofNullable(levels.get(productId)).map(Integer::valueOf);
    } catch (UncheckedIOException | CompletionException | RejectedExecutionException e) {
      return Optional.empty();
    }
  }

  /**
   * How long to cache a page that has no stock level. A page's lifetime starts with its request, so
   * this includes the time spent waiting for the warehouse.
   */
  public Duration unknownFor() {
    return TIMEOUT.plus(retryAfter);
  }
}
