package dev.dollhouse.benchmarks.thymeleaf;

import dev.dollhouse.benchmarks.contest.Contestant;

/**
 * A way to produce the catalogue page in Thymeleaf.
 *
 * <p>The peers get their cheapest usual form. Their card keys hold the version, so they go without
 * the expiry check that Dollhouse always makes.
 */
public enum ThymeleafContestant implements Contestant {
  UNCACHED(Markup.loop("", "")),

  /** Dollhouse, with the block on the same element as {@code th:each}. */
  LOOP(Markup.loop("", "cache:ttl=\"1d\"")),

  /** Dollhouse, with a block that is looked up once for each card. */
  BLOCKS(Markup.blocks("cache:ttl=\"1d\"")),

  /** Dollhouse, with one block around all the cards that leaves the list out of its key. */
  OUTER(Markup.loop("cache:ttl=\"1h\" cache:ignore=\"products\"", "")),

  /** Dollhouse, with one block around all the cards that keys on every product. */
  OUTER_KEYED(Markup.loop("cache:ttl=\"1h\"", "")),

  /** thymeleaf-cache-dialect. It runs before {@code th:each}, so it cannot share that element. */
  DIALECT(Markup.blocks("cache:name=\"${p.cacheName}\"")),

  /** thymeleaf-cache-dialect around all the cards, under a constant name. */
  DIALECT_OUTER(Markup.loop("cache:name=\"catalog\" cache:ttl=\"3600\"", "")),

  /** A cache in the controller, and a {@code th:utext} for each card. */
  BY_HAND(Markup.main("<th:block th:each=\"card : ${cards}\" th:utext=\"${card}\"></th:block>")),

  /** Caffeine in the controller, which also joins the cards for a single {@code th:utext}. */
  BY_HAND_JOINED(Markup.main("<th:block th:utext=\"${cards}\"></th:block>")),

  /** The least that a block for each card can cost: a processor that has its answer ready. */
  FLOOR(Markup.blocks("floor:card"));

  /** The most entries that thymeleaf-cache-dialect holds. It has no setting for this. */
  static final int DIALECT_CAPACITY = 100;

  final String template;

  ThymeleafContestant(String main) {
    this.template = Markup.page(main);
  }

  @Override
  public boolean holds(int cards) {
    return this != UNCACHED && (this != DIALECT || cards <= DIALECT_CAPACITY);
  }

  @Override
  public boolean startsFull() {
    return this == FLOOR;
  }

  @Override
  public boolean seesEdits() {
    return this != OUTER && this != DIALECT_OUTER && this != FLOOR;
  }

  /** On a miss thymeleaf-cache-dialect renders once for its cache, and again for the page. */
  @Override
  public int rendersPerMiss() {
    return this == DIALECT || this == DIALECT_OUTER ? 2 : 1;
  }

  @Override
  public int blocks(int cards) {
    return switch (this) {
      case LOOP, BLOCKS -> cards;
      case OUTER, OUTER_KEYED -> 1;
      default -> 0;
    };
  }
}
