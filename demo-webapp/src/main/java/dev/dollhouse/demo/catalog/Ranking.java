package dev.dollhouse.demo.catalog;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import java.util.List;

/**
 * All products, ranked by their reviews. The query reads every review, so the ranking is a cached
 * value. When it expires, visitors get the old ranking while the next is worked out in the
 * background. A change to a review's stars purges it, so that change shows at once.
 */
public final class Ranking {
  private final ValueCache<String, List<Long>> ids;

  public Ranking(FragmentCache cache, Database database, Duration ttl) {
    ids =
        cache
            .values("ranking", Codec.ids(), ttl)
            .staleWhileRefresh(Duration.ofMinutes(10))
            .tags(Catalog.LISTINGS)
            .build(unused -> rank(database));
  }

  /** The ids of the top products. Only those ids are decoded, however long the ranking is. */
  public List<Long> top() {
    return requireNonNull(ids.get("all")).stream().limit(Catalog.SHELF_SIZE).toList();
  }

  private static List<Long> rank(Database database) {
    // A catalog of its own, since the load may outlive the request that set it off.
    try (Catalog catalog = database.open()) {
      return catalog.idsByStars();
    }
  }
}
