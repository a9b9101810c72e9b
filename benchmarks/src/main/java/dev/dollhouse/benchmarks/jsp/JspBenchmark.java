package dev.dollhouse.benchmarks.jsp;

import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.contest.CatalogBenchmark;
import dev.dollhouse.benchmarks.contest.Contestant;
import dev.dollhouse.benchmarks.contest.Shop;
import org.openjdk.jmh.annotations.Param;

/** Times the catalogue page in JSP. */
@SuppressWarnings("NullAway.Init") // JMH fills the field.
public class JspBenchmark extends CatalogBenchmark {
  @Param("LOOP")
  public JspContestant contestant;

  @Override
  protected Contestant contestant() {
    return contestant;
  }

  @Override
  protected Shop openShop(Catalog catalog) {
    return new JspShop(contestant, catalog);
  }

  @Override
  protected Shop openUncachedShop(Catalog catalog) {
    return JspShop.uncached(catalog);
  }
}
