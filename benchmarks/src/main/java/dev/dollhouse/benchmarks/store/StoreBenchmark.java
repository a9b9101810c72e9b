package dev.dollhouse.benchmarks.store;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.contest.CatalogBenchmark;
import dev.dollhouse.benchmarks.contest.Contestant;
import dev.dollhouse.benchmarks.contest.HandCache;
import dev.dollhouse.benchmarks.contest.Referee;
import dev.dollhouse.benchmarks.contest.Shop;
import dev.dollhouse.benchmarks.jsp.JspContestant;
import dev.dollhouse.benchmarks.jsp.JspShop;
import dev.dollhouse.benchmarks.thymeleaf.Language;
import dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant;
import dev.dollhouse.benchmarks.thymeleaf.ThymeleafShop;
import jakarta.servlet.ServletException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;

/** Times the catalogue page, with its cards on a server that the run starts. */
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class StoreBenchmark extends CatalogBenchmark {
  @Param("REDIS")
  public Backend backend;

  @Param("LOOP")
  public Reader reader;

  @Param("false")
  public boolean jsp;

  private Backend.Running server;
  private @Nullable FragmentCache cache;

  @Override
  protected Contestant contestant() {
    if (jsp) {
      return reader == Reader.LOOP ? JspContestant.LOOP : JspContestant.BY_HAND;
    }
    return reader == Reader.LOOP ? ThymeleafContestant.LOOP : ThymeleafContestant.BY_HAND;
  }

  @Override
  protected Shop openShop(Catalog catalog) {
    server = backend.start();
    if (reader == Reader.BATCH) {
      HandCache cards =
          switch (backend) {
            case REDIS -> new RedisCards(server.url());
            case MEMCACHED -> new MemcachedCards(server.url());
            default -> new TableCards(server.url());
          };
      return jsp ? JspShop.byHand(catalog, cards) : ThymeleafShop.byHand(catalog, cards);
    } else if (jsp) {
      JspShop shop = JspShop.loop(catalog, server.url());
      cache = shop.cache();
      return shop;
    }
    cache = FragmentCache.builder().store(server.url()).build();
    return ThymeleafShop.loop(catalog, cache);
  }

  @Override
  protected Shop openUncachedShop(Catalog catalog) {
    return jsp
        ? JspShop.uncached(catalog)
        : new ThymeleafShop(ThymeleafContestant.UNCACHED, Language.SPEL, catalog);
  }

  /** Also checks the page that comes from the store itself. */
  @Override
  protected void prepare(Referee referee, Shop shop) throws IOException, ServletException {
    super.prepare(referee, shop);
    if (cache != null) {
      Nodes.settle(cache);
    }
    emptyNearCache();
    referee.checkAgain(shop);
  }

  @Override
  protected void afterShop() {
    server.close();
  }

  final void emptyNearCache() {
    if (cache != null) {
      cache.engine().forgetNear();
    }
  }
}
