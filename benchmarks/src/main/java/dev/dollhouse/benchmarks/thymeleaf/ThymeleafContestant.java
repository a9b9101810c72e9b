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

  /** Dollhouse, with a block inside the element that loops. */
  BLOCKS(Markup.blocks("cache:ttl=\"1d\"")),

  /** Dollhouse, with a loop that includes a cached fragment for each card. */
  INCLUDED(Markup.included()),

  /** Dollhouse, with one block around all the cards that leaves the list out of its key. */
  OUTER(Markup.loop("cache:ttl=\"1h\" cache:ignore=\"products\"", "")),

  /** Dollhouse, with one block around all the cards that keys on every product. */
  OUTER_KEYED(Markup.loop("cache:ttl=\"1h\"", "")),

  /** The loop, with a hole in each card that says whether the product is in the visitor's cart. */
  HOLES(Markup.atEndOfCards(LOOP.main, Markup.inCart("id", "cache:hole th:with=\"id=${p.id}\" "))),

  /** The page that {@link #HOLES} must give. */
  UNCACHED_CART(Markup.atEndOfCards(UNCACHED.main, Markup.inCart("p.id", ""))),

  /** The loop, with a CSRF token in each card. */
  SLOTS(Markup.withTokens(LOOP.main)),

  /** The page that {@link #SLOTS} must give. */
  UNCACHED_TOKENS(Markup.withTokens(UNCACHED.main)),

  /** The loop, while another thread purges tags that the page does not have. */
  TAG_PURGES(LOOP.main),

  /** The loop, while another thread purges patterns that the page does not match. */
  PATTERN_PURGES(LOOP.main),

  /** The loop in dev mode. */
  DEV(LOOP.main),

  /** Dollhouse, with 7 blocks around all the cards, each inside the next. */
  NESTED_7(Markup.nested(7)),

  NESTED_61(Markup.nested(61)),

  /** thymeleaf-cache-dialect around all the cards, under a constant name. */
  DIALECT(Markup.loop("cache:name=\"catalog\" cache:ttl=\"3600\"", "")),

  /** A cache in the controller, and a {@code th:utext} for each card. */
  BY_HAND(Markup.main("<th:block th:each=\"card : ${cards}\" th:utext=\"${card}\"></th:block>")),

  /** The same, with what the holes show beside each card. */
  BY_HAND_CART(
      Markup.main(
          "<th:block th:each=\"card : ${cards}\">[(${card.value})]"
              + Markup.inCart("card.key", "")
              + "</article></th:block>"));

  final String template;
  private final String main;

  ThymeleafContestant(String main) {
    this.main = main;
    this.template = Markup.page(main);
  }

  /** Returns the contestant that gives the same page without a cache. */
  ThymeleafContestant uncached() {
    return switch (this) {
      case SLOTS, UNCACHED_TOKENS -> UNCACHED_TOKENS;
      case HOLES, BY_HAND_CART, UNCACHED_CART -> UNCACHED_CART;
      default -> UNCACHED;
    };
  }

  @Override
  public boolean caches() {
    return this != uncached();
  }

  @Override
  public boolean seesEdits() {
    return this != OUTER && this != DIALECT;
  }

  /** On a miss thymeleaf-cache-dialect renders once for its cache, and again for the page. */
  @Override
  public int rendersPerMiss() {
    return this == DIALECT ? 2 : 1;
  }

  @Override
  public int blocks(int cards) {
    return switch (this) {
      case LOOP, BLOCKS, INCLUDED, HOLES, SLOTS, TAG_PURGES, PATTERN_PURGES, DEV -> cards;
      case OUTER, OUTER_KEYED, NESTED_7, NESTED_61 -> 1;
      default -> 0;
    };
  }

  @Override
  public int missedBlocks(int cards) {
    return switch (this) {
      case NESTED_7 -> 7;
      case NESTED_61 -> 61;
      default -> blocks(cards);
    };
  }

  @Override
  public boolean samplesHits() {
    return this == DEV;
  }
}
