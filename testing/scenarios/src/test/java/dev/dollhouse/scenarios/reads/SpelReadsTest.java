package dev.dollhouse.scenarios.reads;

import dev.dollhouse.testservers.Example;
import org.junit.jupiter.api.Test;

class SpelReadsTest extends ReadsSuite implements ThymeleafScenarios {
  @Override
  public Language language() {
    return Language.SPEL;
  }

  @Test
  void theManualsBlockRepeatsItsCall() {
    String view = twins().page(Example.in("docs/keys.md", "@cart.count()").text());

    cachedAs(twins().signIn("ann"), view, BED, "<p>Bed, 0 in your cart</p>").called("cart", 1);
    twins().signIn("bob").get(view, BED).shows("<p>Bed, 0 in your cart</p>").wasHit();
  }

  @Test
  void theManualsPersonalBlockSkipsItsCall() {
    String view = twins().page(Example.in("docs/keys.md", "@auth.user()").text());

    cachedAs(twins().signIn("ann"), view, "ann").called("user", 0);
    cachedAs(twins().signIn("bob"), view, "bob").called("user", 0);
  }
}
