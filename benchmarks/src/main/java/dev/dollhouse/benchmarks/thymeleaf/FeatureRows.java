package dev.dollhouse.benchmarks.thymeleaf;

import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.BLOCKS;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.BY_HAND;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.DEV;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.HOLES;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.LOOP;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.NESTED_61;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.NESTED_7;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.OUTER_KEYED;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.PATTERN_PURGES;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.SLOTS;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.TAG_PURGES;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.UNCACHED;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafRows.CONTEST;

import dev.dollhouse.benchmarks.table.Row;
import java.util.List;

/** What single features and very large pages cost in Thymeleaf. There are no targets. */
public final class FeatureRows {
  private FeatureRows() {}

  public static List<Row> all() {
    Row holes = CONTEST.hits("loop with holes, all hits vs none", HOLES, LOOP);
    Row slots = CONTEST.hits("loop with value slots, all hits vs none", SLOTS, LOOP);
    Row blocks = CONTEST.hits("blocks, all hits vs by hand", BLOCKS, BY_HAND);
    Row loop = CONTEST.hits("loop, all hits vs by hand", LOOP, BY_HAND);
    return List.of(
        on(130, holes),
        on(1300, holes),
        on(130, slots),
        on(1300, slots),
        on(130, CONTEST.hits("loop during tag purges, all hits vs none", TAG_PURGES, LOOP)),
        on(130, CONTEST.hits("loop during pattern purges, all hits vs none", PATTERN_PURGES, LOOP)),
        on(130, CONTEST.hits("loop in dev mode, all hits vs prod", DEV, LOOP)),
        on(170, CONTEST.hits("nested 61 deep, a hit vs one block", NESTED_61, OUTER_KEYED)),
        on(170, CONTEST.misses("nested 7 deep, all misses vs uncached", NESTED_7, UNCACHED)),
        on(170, CONTEST.misses("nested 61 deep, all misses vs uncached", NESTED_61, UNCACHED)),
        on(1300, blocks),
        on(10_000, blocks),
        on(1300, loop),
        on(10_000, loop),
        on(10_000, CONTEST.misses("blocks, all misses vs uncached", BLOCKS, UNCACHED)));
  }

  private static Row on(int cards, Row row) {
    return row.varied(cards + " cards", run -> run.with("cards", cards));
  }
}
