package dev.dollhouse.benchmarks.thymeleaf;

import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.BLOCKS;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.BY_HAND;
import static dev.dollhouse.benchmarks.thymeleaf.ThymeleafContestant.DEV;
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
    Row blocks = CONTEST.hits("block in th:each, all hits vs by hand", BLOCKS, BY_HAND);
    return List.of(
        CONTEST.hits("feature: a CSRF field in each card vs none", SLOTS, LOOP),
        CONTEST.hits("feature: hits during tag purges vs none", TAG_PURGES, LOOP),
        CONTEST.hits("feature: hits during pattern purges vs none", PATTERN_PURGES, LOOP),
        CONTEST.hits("feature: hits in dev mode vs prod", DEV, LOOP),
        CONTEST.hits("feature: nested 61 deep, a hit vs one block", NESTED_61, OUTER_KEYED),
        CONTEST.misses("feature: nested 7 deep, all misses vs uncached", NESTED_7, UNCACHED),
        CONTEST.misses("feature: nested 61 deep, all misses vs uncached", NESTED_61, UNCACHED),
        blocks.varied("10000 cards", run -> run.with("cards", 10_000)));
  }
}
