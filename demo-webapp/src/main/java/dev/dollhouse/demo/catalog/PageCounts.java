package dev.dollhouse.demo.catalog;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.time.Duration;

/**
 * How many pages each category has. The servlet needs the number before the view starts, to answer
 * 404 past the last page, so it is a cached value and not a lazy one.
 */
public final class PageCounts {
  private final ValueCache<Category, String> counts;

  public PageCounts(FragmentCache cache, Database database) {
    counts =
        cache
            .values("page-count", Codec.text(), Duration.ofHours(1))
            .tags(Catalog.LISTINGS)
            .build(category -> String.valueOf(count(database, category)));
  }

  public int of(Category category) {
    return Integer.parseInt(requireNonNull(counts.get(category)));
  }

  private static int count(Database database, Category category) {
    try (Catalog catalog = database.open()) {
      return catalog.pageCount(category);
    }
  }
}
