package dev.dollhouse.benchmarks.page;

import static dev.dollhouse.benchmarks.page.PageContestant.CONTAINER_GZIP;
import static dev.dollhouse.benchmarks.page.PageContestant.DOLLHOUSE;
import static dev.dollhouse.benchmarks.page.PageContestant.EHCACHE;
import static dev.dollhouse.benchmarks.page.PageContestant.FLOOR;
import static dev.dollhouse.benchmarks.page.PageContestant.FOR_CDN;
import static dev.dollhouse.benchmarks.page.PageContestant.OSCACHE;

import dev.dollhouse.benchmarks.contest.Variant;
import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;
import dev.dollhouse.benchmarks.table.Statistic;
import java.util.List;
import java.util.stream.Stream;

/** The comparisons over HTTP and their targets. {@link ServerCpu} measures them. */
public final class PageRows {
  private static final List<Row> HITS =
      Stream.of(
              Stream.of(
                  row("hit, plain vs constant bytes", Call.PLAIN, FLOOR).atMost(1 / 0.9),
                  row("hit, gzip vs constant bytes", Call.GZIP, FLOOR).atMost(1 / 0.9)),
              withTokens("one CSRF form", Call.ONE_FORM),
              withTokens("a CSRF form in each card", Call.FORM_IN_EACH_CARD))
          .flatMap(rows -> rows)
          .toList();

  private PageRows() {}

  /** Returns the comparisons that have a target, on 100 cards. */
  public static List<Row> onDefaultWorkload() {
    Row uncached = row("caches nothing, catalogue vs no Dollhouse", Call.UNCACHED, FLOOR);
    return Stream.concat(HITS.stream(), Stream.of(uncached.atMost(1 / 0.97))).toList();
  }

  /** Returns the hits on a small and a large page, and the comparisons without a target. */
  public static List<Row> onOtherWorkloads() {
    return Stream.concat(
            Stream.of(Variant.TEN_CARDS, Variant.THOUSAND_CARDS)
                .flatMap(variant -> HITS.stream().map(variant::of)),
            Stream.of(
                row("caches nothing, tiny servlet vs no Dollhouse", Call.TINY, FLOOR),
                row("hit, plain vs OSCache", Call.PLAIN, OSCACHE),
                row("hit, gzip vs OSCache", Call.GZIP, OSCACHE),
                row("hit, plain vs Ehcache", Call.PLAIN, EHCACHE),
                row("hit, gzip vs Ehcache", Call.GZIP, EHCACHE)))
        .toList();
  }

  /**
   * Returns what {@code cdn} on the rule costs a node. At 1,000 cards the page's tags are folded.
   */
  public static List<Row> forCdn() {
    Row hit =
        new Row(
            "CDN rule, hit, gzip vs the rule without",
            run(Call.GZIP, FOR_CDN),
            run(Call.GZIP, DOLLHOUSE));
    return List.of(hit, Variant.THOUSAND_CARDS.of(hit));
  }

  private static Stream<Row> withTokens(String tokens, Call call) {
    Row cpu = row("hit with " + tokens + " vs the container's gzip", call, CONTAINER_GZIP);
    return Stream.of(
        cpu.atMost(0.2),
        cpu.varied("bytes", run -> run.reporting(Statistic.BODY_BYTES)).atMost(1.1));
  }

  private static Row row(String name, Call call, PageContestant peer) {
    return new Row("Page " + name, run(call, DOLLHOUSE), run(call, peer));
  }

  private static Measurement run(Call call, PageContestant contestant) {
    return Measurement.of(PageBenchmark.class, "request")
        .with("call", call)
        .with("contestant", contestant)
        .reporting(Statistic.SERVER_CPU);
  }
}
