package dev.dollhouse.benchmarks.contest;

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
public final class Referee {
  private static final int MAX_REQUESTS = 20_000;

  private final Contestant contestant;
  private final Catalog catalog;
  private final String firstPage;
  private final String editedPage;

  /** Takes the pages to expect from the uncached shop, which is not needed afterwards. */
  public Referee(Contestant contestant, Catalog catalog, Shop uncached)
      throws IOException, ServletException {
    this.contestant = contestant;
    this.catalog = catalog;
    Visitor visitor = uncached.newVisitor();
    firstPage = visitor.request(catalog.page(0)).text();
    editedPage = visitor.request(Catalog.edited(catalog.page(0))).text();
  }

  /** Serves the first page twice to a new shop, and leaves it cached. */
  public void checkHits(Shop shop) throws IOException, ServletException {
    checkPage(shop, catalog.page(0), firstPage, true);
    checkAgain(shop);
  }

  /** Serves the first page once more, after {@link #checkHits}. */
  public void checkAgain(Shop shop) throws IOException, ServletException {
    checkPage(shop, catalog.page(0), firstPage, !contestant.caches());
  }

  /** Serves new versions of the first page's products, after {@link #checkHits}. */
  public void checkMisses(Shop shop) throws IOException, ServletException {
    if (!contestant.seesEdits()) {
      throw new IllegalArgumentException(
          contestant + " has no version in its key, so never misses");
    }
    checkPage(shop, Catalog.edited(catalog.page(0)), editedPage, true);
  }

  /**
   * Serves new versions until Dollhouse renders them without the cache, after {@link #checkHits}.
   */
  public void checkStepsAside(Shop shop) throws IOException, ServletException {
    Visitor visitor = shop.newVisitor();
    List<Product> products = catalog.page(0);
    for (int i = 0; i < MAX_REQUESTS && contestant.isDollhouse(); i++) {
      products = Catalog.edited(products);
      visitor.request(products);
      if (shop.takeRenderedCards() == 0) {
        break;
      }
    }
    checkText(editedPage, visitor.request(Catalog.edited(catalog.page(0))).text());
    checkRendered(shop, contestant.isDollhouse() ? 0 : catalog.cards(), 0);
  }

  /**
   * Checks that the shop has rendered this many cards since the last check, or at most the given
   * percentage more.
   */
  void checkRendered(Shop shop, long cards, int extraPercent) {
    long expected = cards * contestant.rendersPerMiss();
    long actual = shop.takeRenderedCards();
    if (actual < expected || actual > expected + expected * extraPercent / 100) {
      checkCount("cards rendered", expected, actual);
    }
  }

  private void checkPage(Shop shop, List<Product> products, String expected, boolean miss)
      throws IOException, ServletException {
    String page = shop.newVisitor().request(products, request -> checkBlocks(request, miss)).text();
    checkText(expected, page);
    checkRendered(shop, miss ? catalog.cards() : 0, 0);
  }

  private void checkBlocks(ServletRequest request, boolean miss) {
    if (contestant.isDollhouse()) {
      int cards = catalog.cards();
      checkCount("hits", miss ? 0 : contestant.blocks(cards), Caching.of(request).hits());
      checkCount("misses", miss ? contestant.missedBlocks(cards) : 0, Caching.of(request).misses());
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
    if (actual != expected && !contestant.samplesHits()) {
      throw new IllegalStateException(
          "%s on %s had %d %s instead of %d"
              .formatted(contestant, catalog, actual, what, expected));
    }
  }

  private static String excerpt(String text, int at) {
    return text.substring(Math.max(0, at - 20), Math.min(text.length(), at + 60));
  }
}
