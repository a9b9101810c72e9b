package dev.dollhouse.benchmarks.contest;

import dev.dollhouse.servlet.Caching;
import jakarta.servlet.ServletRequest;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts the cards that are really rendered. A peer's are counted by their links, of which each
 * card has one. Dollhouse may make a link again on a hit, so its cards are counted by its misses.
 */
public final class CardCounter {
  private final LongAdder count = new LongAdder();
  private final Contestant contestant;
  private final int cards;

  /** Takes the number of cards on a page. */
  public CardCounter(Contestant contestant, int cards) {
    this.contestant = contestant;
    this.cards = cards;
  }

  /** Notes a link that the page made. */
  public void link(String url) {
    if (!contestant.isDollhouse() && url.startsWith("/products/")) {
      count.increment();
    }
  }

  /** Notes a request whose view has ended, while it is still inside the filters. */
  public void afterView(ServletRequest request) {
    int misses = contestant.isDollhouse() ? Caching.of(request).misses() : 0;
    if (misses > 0) {
      count.add(misses);
    }
  }

  /** Returns the number of cards since the last call. */
  public long take() {
    long counted = count.sumThenReset();
    return contestant.isDollhouse() ? counted * cards / contestant.missedBlocks(cards) : counted;
  }
}
