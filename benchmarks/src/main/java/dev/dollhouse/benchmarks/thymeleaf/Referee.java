package dev.dollhouse.benchmarks.thymeleaf;

import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.Product;
import dev.dollhouse.servlet.Caching;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Refuses a contestant whose page differs from the uncached one, or that hits or misses wrongly.
 */
final class Referee {
  private final Contestant contestant;
  private final Catalog catalog;
  private final Language language;

  Referee(Contestant contestant, Language language, Catalog catalog) {
    this.contestant = contestant;
    this.language = language;
    this.catalog = catalog;
  }

  /** Serves the first page twice to a new shop, and leaves it cached. */
  void checkHits(Shop shop) throws IOException, ServletException {
    checkPage(shop, catalog.page(0), contestant != Contestant.FLOOR);
    checkPage(shop, catalog.page(0), !contestant.holds(catalog.cards()));
  }

  /** Serves new versions of the first page's products, after {@link #checkHits}. */
  void checkMisses(Shop shop) throws IOException, ServletException {
    if (!contestant.seesEdits()) {
      throw new IllegalArgumentException(
          contestant + " has no version in its key, so never misses");
    }
    checkPage(shop, Catalog.edited(catalog.page(0)), true);
  }

  /** Checks that the shop has rendered only this many cards since the last check. */
  void checkRendered(Shop shop, long cards) {
    checkCount("cards rendered", cards * contestant.rendersPerMiss(), shop.takeRenderedCards());
  }

  private void checkPage(Shop shop, List<Product> products, boolean miss)
      throws IOException, ServletException {
    Visitor visitor = new Visitor(language);
    try (Shop uncached = new Shop(Contestant.UNCACHED, language, catalog)) {
      uncached.serve(visitor, products);
    }
    String expected = visitor.body().text();
    shop.serve(visitor, products, request -> checkBlocks(request, miss));
    checkText(expected, visitor.body().text());
    checkRendered(shop, miss ? catalog.cards() : 0);
  }

  private void checkBlocks(ServletRequest request, boolean miss) {
    if (contestant.isDollhouse()) {
      int blocks = contestant.blocks(catalog.cards());
      checkCount("hits", miss ? 0 : blocks, Caching.of(request).hits());
      checkCount("misses", miss ? blocks : 0, Caching.of(request).misses());
    }
  }

  private void checkText(String expected, String actual) {
    int at = Arrays.mismatch(expected.toCharArray(), actual.toCharArray());
    if (at >= 0) {
      throw new IllegalStateException(
          "%s on %s differs from uncached at character %d: \"%s\" instead of \"%s\""
              .formatted(contestant, catalog, at, excerpt(actual, at), excerpt(expected, at)));
    }
  }

  private void checkCount(String what, long expected, long actual) {
    if (actual != expected) {
      throw new IllegalStateException(
          "%s on %s had %d %s instead of %d"
              .formatted(contestant, catalog, actual, what, expected));
    }
  }

  private static String excerpt(String text, int at) {
    return text.substring(Math.max(0, at - 20), Math.min(text.length(), at + 60));
  }
}
