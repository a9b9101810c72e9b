package dev.dollhouse.benchmarks.jsp;

import static dev.dollhouse.benchmarks.jsp.JspContestant.BLOCKS;
import static dev.dollhouse.benchmarks.jsp.JspContestant.BY_HAND;
import static dev.dollhouse.benchmarks.jsp.JspContestant.LOOP;
import static dev.dollhouse.benchmarks.jsp.JspContestant.OSCACHE;
import static dev.dollhouse.benchmarks.jsp.JspContestant.UNCACHED;

import dev.dollhouse.benchmarks.contest.Contest;
import dev.dollhouse.benchmarks.contest.Variant;
import dev.dollhouse.benchmarks.table.Row;
import java.util.ArrayList;
import java.util.List;

/** The JSP comparisons and their targets. */
public final class JspRows {
  private static final Contest CONTEST = new Contest("JSP", JspBenchmark.class);

  private static final Row LOOP_HITS =
      CONTEST.hits("loop, all hits vs OSCache", LOOP, OSCACHE).atMost(1);
  private static final Row BLOCK_HITS =
      CONTEST.hits("blocks, all hits vs OSCache", BLOCKS, OSCACHE).atMost(1);
  private static final Row MISSES =
      CONTEST.misses("loop, all misses vs OSCache", LOOP, OSCACHE).atMost(1);

  private JspRows() {}

  /** Returns the comparisons that have targets. */
  public static List<Row> main() {
    return List.of(
        LOOP_HITS,
        Variant.ENTITIES.of(LOOP_HITS),
        Variant.KEYED.of(LOOP_HITS).atMost(0.4),
        Variant.ROWS.of(LOOP_HITS),
        BLOCK_HITS,
        Variant.ROWS.of(BLOCK_HITS),
        MISSES,
        CONTEST.neverHits("loop", LOOP, UNCACHED));
  }

  /** Returns more comparisons, most of them with one thing about the workload changed. */
  public static List<Row> others() {
    List<Row> rows = new ArrayList<>();
    rows.add(CONTEST.hits("loop, all hits vs uncached", LOOP, UNCACHED));
    rows.add(CONTEST.hits("loop, all hits vs by hand", LOOP, BY_HAND));
    rows.add(CONTEST.misses("blocks, all misses vs OSCache", BLOCKS, OSCACHE).atMost(1));
    rows.add(CONTEST.neverHits("blocks", BLOCKS, UNCACHED));
    rows.add(Variant.RECORDS.of(LOOP_HITS));
    for (Variant variant : Variant.ofSize()) {
      rows.addAll(List.of(variant.of(LOOP_HITS), variant.of(MISSES)));
    }
    return rows;
  }
}
