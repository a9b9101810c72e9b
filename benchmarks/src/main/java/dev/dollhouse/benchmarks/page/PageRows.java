package dev.dollhouse.benchmarks.page;

import static dev.dollhouse.benchmarks.page.PageContestant.DOLLHOUSE;
import static dev.dollhouse.benchmarks.page.PageContestant.EHCACHE;
import static dev.dollhouse.benchmarks.page.PageContestant.FLOOR;
import static dev.dollhouse.benchmarks.page.PageContestant.OSCACHE;

import dev.dollhouse.benchmarks.contest.Variant;
import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;
import java.util.List;
import java.util.stream.Stream;

/** The comparisons over HTTP and their targets. */
public final class PageRows {
  /** The time at which throughput is 90% of the floor's. */
  private static final double NEAR_FLOOR = 1 / 0.9;

  private static final Row PLAIN =
      row("hit, plain vs constant bytes", "plain", FLOOR).atMost(NEAR_FLOOR);
  private static final Row GZIP =
      row("hit, gzip vs constant bytes", "gzip", FLOOR).atMost(NEAR_FLOOR);

  private PageRows() {}

  /** Returns every comparison on 100 ASCII cards, over one connection. */
  public static List<Row> onDefaultWorkload() {
    return List.of(
        PLAIN,
        row("hit, plain vs OSCache", "plain", OSCACHE),
        row("hit, plain vs Ehcache", "plain", EHCACHE),
        GZIP,
        row("hit, gzip vs OSCache", "gzip", OSCACHE),
        row("hit, gzip vs Ehcache", "gzip", EHCACHE),
        row("hit, even mix vs constant bytes", "mixed", FLOOR),
        row("hit, even mix vs OSCache", "mixed", OSCACHE).atMost(0.5),
        row("hit, even mix vs Ehcache", "mixed", EHCACHE).atMost(0.5),
        row("caches nothing, catalogue vs no Dollhouse", "uncached", FLOOR).atMost(1.02),
        row("caches nothing, tiny servlet vs no Dollhouse", "tiny", FLOOR).atMost(1.02));
  }

  /** Returns the comparisons with the floor again, on a small page and over two connections. */
  public static List<Row> onOtherWorkloads() {
    return Stream.of(Variant.TEN_CARDS, Variant.TWO_THREADS)
        .flatMap(variant -> Stream.of(PLAIN, GZIP).map(variant::of))
        .toList();
  }

  /**
   * Returns what {@code cdn} on the rule costs a node. At 1,000 cards the page's tags are folded.
   */
  public static List<Row> forCdn() {
    Row hit = withCdn("hit, gzip", "gzip");
    return List.of(hit, Variant.THOUSAND_CARDS.of(hit), withCdn("tiny servlet", "tiny"));
  }

  private static Row withCdn(String name, String method) {
    Measurement run = Measurement.of(PageBenchmark.class, method);
    return new Row(
        "CDN rule, " + name + " vs the rule without",
        run.with("contestant", PageContestant.FOR_CDN),
        run.with("contestant", DOLLHOUSE));
  }

  private static Row row(String name, String method, PageContestant peer) {
    Measurement run = Measurement.of(PageBenchmark.class, method);
    return new Row("Page " + name, run.with("contestant", DOLLHOUSE), run.with("contestant", peer));
  }
}
