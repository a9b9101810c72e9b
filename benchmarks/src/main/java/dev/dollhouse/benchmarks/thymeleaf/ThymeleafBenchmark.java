package dev.dollhouse.benchmarks.thymeleaf;

import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.contest.CatalogBenchmark;
import dev.dollhouse.benchmarks.contest.Contestant;
import dev.dollhouse.benchmarks.contest.Shop;
import org.openjdk.jmh.annotations.Param;

/** Times the catalogue page in Thymeleaf. */
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class ThymeleafBenchmark extends CatalogBenchmark {
  @Param("LOOP")
  public ThymeleafContestant contestant;

  @Param("SPEL")
  public Language language;

  @Override
  protected Contestant contestant() {
    return contestant;
  }

  @Override
  protected Shop openShop(Catalog catalog) {
    return new ThymeleafShop(contestant, language, catalog);
  }

  @Override
  protected Shop openUncachedShop(Catalog catalog) {
    return new ThymeleafShop(contestant.uncached(), language, catalog);
  }
}
