package dev.dollhouse.benchmarks.thymeleaf;

import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.contest.Shop;
import jakarta.servlet.ServletException;
import java.io.IOException;

/** What Thymeleaf renders without a cache. */
public final class ThymeleafPages {
  private ThymeleafPages() {}

  public static String first(Catalog catalog) throws IOException, ServletException {
    try (Shop shop = new ThymeleafShop(ThymeleafContestant.UNCACHED, Language.SPEL, catalog)) {
      return shop.newVisitor().request(catalog.page(0)).text();
    }
  }
}
