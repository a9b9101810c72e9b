package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Comment;
import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What inner blocks hand outward, and blocks around what a caller passed in. */
interface NestingScenarios extends OnSite {
  @Test
  default void aPersonalBlockThatMissesMakesTheOuterOnePersonal() {
    user("ann").get("nesting/personal").shows("Shop Hello ann").rendered("outer", "inner");
    user("ben").get("nesting/personal").shows("Shop Hello ben");
    guest().get("nesting/personal").shows("Shop Hello guest");

    user("ann").get("nesting/personal").shows("Shop Hello ann").wasHit();
  }

  @Test
  default void aPersonalBlockThatHitsMakesTheOuterOnePersonal() {
    user("ann").get("nesting/greeting").shows("Hello ann");

    user("ann").get("nesting/around-greeting").shows("Shop Hello ann").rendered("outer");
    user("ben").get("nesting/around-greeting").shows("Shop Hello ben");
    user("ann").get("nesting/around-greeting").shows("Shop Hello ann").wasHit();
  }

  @Test
  default void aDeclaredVaryReachesTheOuterBlock() {
    user("ann").get("vary/user").shows("render 1");

    user("ann").get("nesting/around-vary").shows("Shop render 1").rendered("outer");
    user("ben").get("nesting/around-vary").shows("Shop render 2");
    user("ann").get("nesting/around-vary").shows("Shop render 1").wasHit();
  }

  @Test
  default void variablesAndSessionAttributesReachTheOuterBlockFromAHit() {
    Visitor ann = guest().session("cart", "1");
    ann.get("nesting/cart", Map.of("currency", "EUR")).shows("1 EUR");
    ann.get("nesting/around-cart", Map.of("currency", "EUR")).shows("Shop 1 EUR").hadHits(1);

    guest().session("cart", "2").get("nesting/around-cart").shows("Shop 2 EUR");
    ann.get("nesting/around-cart").shows("Shop 1 EUR").wasHit();
    ann.get("nesting/around-cart", Map.of("currency", "GBP")).shows("Shop 1 GBP");
  }

  @Test
  default void aVariableStopsAtTheBlockThatDefinesIt() {
    guest().get("nesting/local", Map.of("label", "one")).shows("inside one");

    guest().get("nesting/local", Map.of("label", "two")).shows("inside two").wasHit().hadHits(1);
  }

  @Test
  default void anOuterBlockEndsWhenAnInnerHitDoes() {
    guest().get("nesting/ticker").shows("price 1");
    clock().advance(Duration.ofSeconds(50));
    guest().get("nesting/around-ticker").shows("Shop price 1").rendered("outer");

    clock().advance(Duration.ofSeconds(9));
    guest().get("nesting/around-ticker").shows("Shop price 1").wasHit();

    clock().advance(Duration.ofSeconds(2));
    guest().get("nesting/around-ticker").shows("Shop price 2");
  }

  @Test
  default void anOuterBlockTakesTheTagOfAnInnerHit() {
    guest().get("nesting/ticker").shows("price 1");
    guest().get("nesting/around-ticker").shows("Shop price 1").rendered("outer");

    cache().invalidate("prices");

    guest().get("nesting/around-ticker").shows("Shop price 2").rendered("outer", "ticker");
  }

  @Test
  default void anOuterBlockEndsWhenAnInnerMissDoes() {
    guest().get("nesting/around-ticker").shows("Shop price 1").rendered("outer", "ticker");

    clock().advance(Duration.ofSeconds(61));

    guest().get("nesting/around-ticker").shows("Shop price 2");
  }

  @Test
  default void aBlockInALayoutGivesEachPageItsOwnBody() {
    guest().get("nesting/about", Map.of("team", "Ann")).shows("<main><p>About Ann</p></main>");
    guest().get("nesting/terms").shows("<main><p>Terms</p></main>");
    guest().get("nesting/about", Map.of("team", "Ben")).shows("<main><p>About Ben</p></main>");

    guest().get("nesting/about").shows("<main><p>About Ben</p></main>").wasHit();
  }

  @Test
  default void aBlockInALayoutTellsTwoBodiesOfOnePageApart() {
    String both = "<main><p>First</p></main> <main><p>Second</p></main>";
    guest().get("nesting/two-bodies").shows(both);

    guest().get("nesting/two-bodies").shows(both).wasHit();
  }

  @Test
  default void aFragmentThatIncludesItselfEndsWithTheRightTree() {
    var unchanged = new Comment("b", new Comment("c"));
    var thread = new Comment("a", unchanged, new Comment("d"));
    guest().get("nesting/thread", Map.of("root", thread)).shows("(a(b(c))(d))");
    user("ann").get("nesting/thread").shows("(a(b(c))(d))").wasHit();

    var longer = new Comment("a", unchanged, new Comment("d", new Comment("e")));
    guest().get("nesting/thread", Map.of("root", longer)).shows("(a(b(c))(d(e)))").hadHits(1);
  }

  @Test
  default void aTreeDeeperThanTheNestingLimitStillRenders() {
    var thread = new Comment("x");
    for (int depth = 1; depth < 70; depth++) {
      thread = new Comment("x", thread);
    }
    String expected = "(x".repeat(70) + ")".repeat(70);

    guest().get("nesting/thread", Map.of("root", thread)).shows(expected);
    guest().get("nesting/thread").shows(expected);
    assertThat(Warnings.take()).isNotEmpty().doesNotHaveDuplicates();
  }

  @Test
  default void aBlockThatIncludesATemplateIsSharedByThePagesThatIncludeIt() {
    user("ann").get("nesting/home").shows("Home Header Logo");

    user("ben").get("nesting/help").shows("Help Header Logo").wasHit();
  }
}
