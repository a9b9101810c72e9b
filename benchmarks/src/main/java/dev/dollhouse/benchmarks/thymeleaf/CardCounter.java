package dev.dollhouse.benchmarks.thymeleaf;

import java.util.concurrent.atomic.LongAdder;
import org.thymeleaf.context.IExpressionContext;
import org.thymeleaf.linkbuilder.StandardLinkBuilder;

/**
 * Counts the cards that are really rendered, without asking any cache: a card has one link
 * expression, and the rest of the page has none.
 */
final class CardCounter extends StandardLinkBuilder {
  private final LongAdder cards = new LongAdder();

  @Override
  protected String processLink(IExpressionContext context, String link) {
    cards.increment();
    return super.processLink(context, link);
  }

  long countAndReset() {
    return cards.sumThenReset();
  }
}
