package dev.dollhouse.benchmarks.thymeleaf;

import static dev.dollhouse.benchmarks.thymeleaf.Contestant.BLOCKS;
import static dev.dollhouse.benchmarks.thymeleaf.Contestant.BY_HAND;
import static dev.dollhouse.benchmarks.thymeleaf.Contestant.BY_HAND_JOINED;
import static dev.dollhouse.benchmarks.thymeleaf.Contestant.DIALECT;
import static dev.dollhouse.benchmarks.thymeleaf.Contestant.DIALECT_OUTER;
import static dev.dollhouse.benchmarks.thymeleaf.Contestant.FLOOR;
import static dev.dollhouse.benchmarks.thymeleaf.Contestant.LOOP;
import static dev.dollhouse.benchmarks.thymeleaf.Contestant.OUTER;
import static dev.dollhouse.benchmarks.thymeleaf.Contestant.OUTER_KEYED;
import static dev.dollhouse.benchmarks.thymeleaf.Contestant.UNCACHED;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import dev.dollhouse.benchmarks.table.Measurement;
import dev.dollhouse.benchmarks.table.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The Thymeleaf comparisons and their targets. */
public final class ThymeleafRows {
  private static final Row LOOP_HITS = hits("loop, all hits vs by hand", LOOP, BY_HAND).atMost(0.4);
  private static final Row BLOCK_HITS =
      hits("blocks, all hits vs dialect", BLOCKS, DIALECT).atMost(0.5);
  private static final Row OUTER_HIT =
      hits("outer hit with ignore vs dialect", OUTER, DIALECT_OUTER).atMost(1);
  private static final Row KEYED_OUTER_HIT =
      hits("outer hit without ignore vs dialect", OUTER_KEYED, DIALECT_OUTER);
  private static final Row LOOP_MISSES =
      misses("loop, all misses vs uncached", LOOP, UNCACHED).atMost(1.15);
  private static final Row BLOCK_MISSES =
      misses("blocks, all misses vs uncached", BLOCKS, UNCACHED).atMost(1.15);

  private ThymeleafRows() {}

  /** Returns every comparison on 100 ASCII cards of {@code CacheKeyed} products, with SpEL. */
  public static List<Row> onDefaultWorkload() {
    return List.of(
        LOOP_HITS,
        hits("loop, all hits vs by hand in one string", LOOP, BY_HAND_JOINED),
        hits("loop, all hits vs dialect", LOOP, DIALECT),
        BLOCK_HITS,
        hits("blocks, all hits vs do-nothing processor", BLOCKS, FLOOR),
        OUTER_HIT,
        KEYED_OUTER_HIT,
        LOOP_MISSES,
        BLOCK_MISSES,
        misses("loop, all misses vs by hand", LOOP, BY_HAND),
        misses("loop, all misses vs dialect", LOOP, DIALECT));
  }

  /** Returns the main comparisons again, with one thing about the workload changed at a time. */
  public static List<Row> onOtherWorkloads() {
    List<Row> rows = new ArrayList<>();
    rows.addAll(varied("10 cards", run -> run.with("cards", 10)));
    rows.addAll(onThousandCards());
    rows.addAll(varied("20 KB cards", run -> run.with("cardSize", 20_000)));
    rows.addAll(varied("non-ASCII", run -> run.with("alphabet", Alphabet.NON_ASCII)));
    rows.addAll(varied("OGNL", run -> run.with("language", Language.OGNL)));
    rows.addAll(varied("records", run -> run.with("model", ModelKind.RECORD)));
    rows.addAll(varied("entities", run -> run.with("model", ModelKind.ENTITY)));
    rows.addAll(varied("2 threads", run -> run.onThreads(2)));
    return rows;
  }

  /** The dialect cannot hold this many cards, and beating its misses would meet no target. */
  private static List<Row> onThousandCards() {
    UnaryOperator<Measurement> change = run -> run.with("cards", 1000);
    return mainRows().stream()
        .map(
            row ->
                row.equals(BLOCK_HITS)
                    ? row.withoutTarget().varied("1000 cards, which the dialect misses", change)
                    : row.varied("1000 cards", change))
        .toList();
  }

  private static List<Row> varied(String label, UnaryOperator<Measurement> change) {
    return mainRows().stream().map(row -> row.varied(label, change)).toList();
  }

  private static List<Row> mainRows() {
    return List.of(LOOP_HITS, BLOCK_HITS, OUTER_HIT, KEYED_OUTER_HIT, LOOP_MISSES, BLOCK_MISSES);
  }

  private static Row hits(String name, Contestant ours, Contestant peer) {
    return row(name, "hits", ours, peer);
  }

  private static Row misses(String name, Contestant ours, Contestant peer) {
    return row(name, "misses", ours, peer);
  }

  private static Row row(String name, String method, Contestant ours, Contestant peer) {
    Measurement run = Measurement.of(ThymeleafBenchmark.class, method);
    return new Row("Thymeleaf " + name, run.with("contestant", ours), run.with("contestant", peer));
  }
}
