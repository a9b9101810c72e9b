package dev.dollhouse.benchmarks.thymeleaf;

import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.BLOCKS;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.BY_HAND;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.BY_HAND_CART;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.DIALECT;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.HOLES;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.INCLUDED;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.LOOP;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.OUTER;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.OUTER_KEYED;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.UNCACHED;

import dev.dollhouse.benchmarks.contest.Contest;
import dev.dollhouse.benchmarks.contest.Variant;
import dev.dollhouse.benchmarks.table.Row;
import java.util.ArrayList;
import java.util.List;

/** The Thymeleaf comparisons and their targets. */
public final class ThymeleafRows {
  static final Contest CONTEST = new Contest("Thymeleaf", ThymeleafBenchmark.class);

  private static final Row LOOP_HITS =
      CONTEST.hits("loop, all hits vs by hand", LOOP, BY_HAND).atMost(0.5);
  private static final Row BLOCK_HITS =
      CONTEST.hits("block in th:each, all hits vs by hand", BLOCKS, BY_HAND).atMost(0.5);
  private static final Row INCLUDED_HITS =
      CONTEST.hits("included block, all hits vs by hand", INCLUDED, BY_HAND).atMost(1);
  private static final Row MISSES =
      CONTEST.misses("loop, all misses vs uncached", LOOP, UNCACHED).atMost(1.25);

  private ThymeleafRows() {}

  /** Returns the comparisons that have targets, and the gain over not caching. */
  public static List<Row> main() {
    return List.of(
        CONTEST.hits("loop, all hits vs uncached", LOOP, UNCACHED),
        LOOP_HITS,
        Variant.RECORDS.of(LOOP_HITS),
        Variant.ENTITIES.of(LOOP_HITS),
        Variant.KEYED.of(LOOP_HITS).atMost(0.33),
        Variant.ROWS.of(LOOP_HITS),
        BLOCK_HITS,
        Variant.ROWS.of(BLOCK_HITS),
        INCLUDED_HITS,
        Variant.ROWS.of(INCLUDED_HITS),
        CONTEST.hits("outer hit with ignore vs dialect", OUTER, DIALECT).atMost(1),
        CONTEST.hits("a hole in each card vs by hand", HOLES, BY_HAND_CART).atMost(0.67),
        MISSES,
        CONTEST.neverHits("loop", LOOP, UNCACHED));
  }

  /** Returns more comparisons, most of them with one thing about the workload changed. */
  public static List<Row> others() {
    List<Row> rows = new ArrayList<>();
    rows.add(CONTEST.hits("outer hit without ignore vs dialect", OUTER_KEYED, DIALECT));
    rows.add(
        CONTEST.misses("block in th:each, all misses vs uncached", BLOCKS, UNCACHED).atMost(1.25));
    rows.add(CONTEST.neverHits("block in th:each", BLOCKS, UNCACHED));
    for (Row row : List.of(LOOP_HITS, MISSES)) {
      Variant.ofSize().forEach(variant -> rows.add(variant.of(row)));
      rows.add(row.varied("OGNL", run -> run.with("language", Language.OGNL)));
    }
    return rows;
  }
}
