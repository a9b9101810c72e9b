package dev.dollhouse.demo.stock;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;

/** What the warehouse last said about each product, which has to do while it is down. */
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

  /** Empty if the warehouse fails, hangs or has every loader busy, and no good level is left. */
  public Optional<Integer> unitsOf(long productId) {
    try {
      return Optional.ofNullable(levels.get(productId)).map(Integer::valueOf);
    } catch (UncheckedIOException | CompletionException | RejectedExecutionException e) {
      return Optional.empty();
    }
  }

  /** How long a page without a level may last. That counts from its request, wait included. */
  public Duration unknownFor() {
    return TIMEOUT.plus(retryAfter);
  }
}
