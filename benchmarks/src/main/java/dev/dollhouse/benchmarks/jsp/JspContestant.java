package dev.dollhouse.benchmarks.jsp;

import dev.dollhouse.benchmarks.contest.Contestant;

/** A way to produce the catalogue page in JSP. */
public enum JspContestant implements Contestant {
  UNCACHED(Markup.blocks("", "", "")),

  /** Dollhouse's {@code cache:each}. */
  LOOP(Markup.loop(Markup.DOLLHOUSE, "cache:each", "ttl=\"1d\"")),

  /** Dollhouse, with a {@code cache:fragment} that is looked up once for each card. */
  BLOCKS(Markup.blocks(Markup.DOLLHOUSE, "<cache:fragment ttl=\"1d\">", "</cache:fragment>")),

  /**
   * OSCache's tag in its cheapest form: a key of one expression, and a time in seconds, which it
   * does not have to parse. Its settings are in {@code oscache.properties}.
   */
  OSCACHE(
      Markup.blocks(
          Markup.OSCACHE, "<os:cache key=\"${p.cacheName}\" time=\"86400\">", "</os:cache>")),

  /** Caffeine in the controller, and a loop that prints each card. */
  BY_HAND(Markup.printedCards());

  public final String page;

  JspContestant(String page) {
    this.page = page;
  }

  @Override
  public boolean caches() {
    return this != UNCACHED;
  }

  @Override
  public boolean seesEdits() {
    return true;
  }

  @Override
  public int blocks(int cards) {
    return this == LOOP || this == BLOCKS ? cards : 0;
  }
}
