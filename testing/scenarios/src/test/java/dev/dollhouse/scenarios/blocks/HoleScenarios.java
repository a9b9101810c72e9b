package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.models.Report;
import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holes, which render on every request while the blocks around them stay shared. */
interface HoleScenarios extends OnSite {
  @Test
  default void aHoleIsPersonalAndItsBlockIsShared() {
    user("ann").get("holes/greeting").shows("Shop 1 Hello ann Footer").rendered("shop");

    user("ben").get("holes/greeting").shows("Shop 1 Hello ben Footer").wasHit();
    guest().get("holes/greeting/7?page=2").shows("Shop 1 Hello guest Footer").wasHit();
  }

  @Test
  default void aHoleThreeBlocksDeepSurvivesAPurgeAtEachDepth() {
    user("ann").get("holes/deep").shows(deep("ann")).rendered("outer", "middle", "inner");
    user("ben").get("holes/deep").shows(deep("ben")).wasHit().hadHits(1);

    cache().invalidate("outer");
    user("cat").get("holes/deep").shows(deep("cat")).rendered("outer");
    user("dan").get("holes/deep").shows(deep("dan")).wasHit();

    cache().invalidate("middle");
    user("eve").get("holes/deep").shows(deep("eve")).rendered("outer", "middle");
    guest().get("holes/deep").shows(deep("guest")).wasHit();
  }

  @Test
  default void anOuterBlockTakesTheHoleOfAnInnerHitOnAnotherPage() {
    user("ann").get("holes/greeting").wasMiss();

    user("ben")
        .get("holes/around-greeting")
        .shows("Page Shop 1 Hello ben Footer Hello ben")
        .rendered("outer");
    user("cat")
        .get("holes/around-greeting")
        .shows("Page Shop 1 Hello cat Footer Hello cat")
        .wasHit();
  }

  @Test
  default void eachHoleRendersOnceARequestInOrder() {
    guest().get("holes/counters").shows("12,3").wasMiss();

    guest().get("holes/counters").shows("45,6").wasHit();
  }

  @Test
  default void whatAHoleReadsNeitherKeysNorNarrowsItsBlock() {
    var sales = Map.of("currency", "EUR", "report", new Report("sales", () -> "up"));
    user("ann").session("cart", "1").get("holes/reads?q=a", sales).shows("Shop 1 EUR a up");

    var costs = Map.of("currency", "GBP", "report", new Report("costs", () -> "down"));
    user("ben")
        .session("cart", "2")
        .get("holes/reads?q=b", costs)
        .shows("Shop 2 GBP b down")
        .wasHit();
  }

  @Test
  default void whatAHoleChangesDoesNotKeepItsBlockOutOfTheStore() {
    guest().get("holes/effect").shows("Shop Tour tour=seen").wasMiss();

    guest().get("holes/effect").shows("Shop Tour tour=seen").wasHit();
  }

  @Test
  default void aHoleMayHoldTheSessionId() {
    guest().session("cart", "1").get("holes/session-id").wasMiss();
    Visitor second = guest().session("cart", "1");

    String printed = second.get("holes/session-id").wasHit().find("id=(\\S+)");

    assertThat(second.sessionId()).startsWith(printed);
  }

  @Test
  default void aHoleAndItsBlockShowTheSameToken() {
    guest()
        .get("holes/token", SlotScenarios.csrf("token-of-ann"))
        .shows("token-of-ann token-of-ann");

    guest()
        .get("holes/token", SlotScenarios.csrf("token-of-ben"))
        .shows("token-of-ben token-of-ben")
        .wasHit();
  }

  @Test
  default void aHoleInAnIncludeBelongsToTheBlockAroundTheInclude() {
    user("ann").get("holes/including").shows("Page Shop Hello ann Footer").wasMiss();

    user("ben").get("holes/including").shows("Page Shop Hello ben Footer").wasHit();
  }

  @Test
  default void aHoleInABodyBelongsToTheBlockInItsLayout() {
    user("ann").get("holes/in-layout").shows("<main><p>Hello ann</p></main>").wasMiss();

    user("ben").get("holes/in-layout").shows("<main><p>Hello ben</p></main>").wasHit();
  }

  @Test
  default void aHoleInAnUncachedInnerBlockBelongsToTheOuterOne() {
    user("ann").get("holes/conditional", Map.of("published", false)).shows("Page Hello ann");

    user("ben").get("holes/conditional").shows("Page Hello ben").wasHit();
  }

  @Test
  default void theHolesOfACachedLoopKeepTheirArguments() {
    user("ann").get("holes/cards", wishing(1L)).shows("Bed(1*)Cot(2)").wasMiss();

    user("ben").get("holes/cards", wishing(2L)).shows("Bed(1)Cot(2*)").wasHit().hadHits(2);
  }

  @Test
  default void aBlockAroundACachedLoopTakesTheHolesOfHitsAndMisses() {
    user("ann").get("holes/cards", wishing(1L)).wasMiss();
    cache().invalidate("product/2");

    user("ben").get("holes/list", wishing(2L)).shows("Bed(1)Cot(2*)").hadHits(1);
    user("cat").get("holes/list", wishing(1L, 2L)).shows("Bed(1*)Cot(2*)").wasHit().hadHits(1);
  }

  @Test
  default void anArgumentKeepsItsTypeAndEndsWithItsHole() {
    List<Object> values =
        Arrays.asList(
            "7",
            7,
            7L,
            7.5,
            new BigDecimal("7.50"),
            true,
            new UUID(1, 2),
            LocalDate.of(2030, 3, 1),
            clock().instant(),
            "",
            "${value} [[${value}]]",
            "a&b=c,\"d\" <é>",
            null);
    for (Object value : values) {
      var model = new HashMap<String, Object>(Map.of("value", "outside"));
      model.put("given", value);

      String miss = guest().get("holes/argument", model).wasMiss().html();
      assertThat(probe().lastSeen()).isEqualTo(value);
      assertThat(miss).endsWith("outside").containsOnlyOnce("outside").doesNotContain("<");

      probe().see("nothing yet");
      guest().get("holes/argument").shows(miss).wasHit();
      assertThat(probe().lastSeen()).isEqualTo(value);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"GET", "POST"})
  default void aModelAsAnArgumentIsAnErrorThatSaysToPassItsId(String method) {
    guest().get("holes/argument", Map.of("given", 1)).succeeded();
    guest().get("holes/argument", Map.of("given", new Product(1, 1, "Bed")));

    guest().send(method, "holes/argument").failedWith("holes/argument", "value", " id");
  }

  @Test
  default void aBlockInsideAHoleHasALifeOfItsOwn() {
    user("ann").get("holes/block-inside").shows("Shop offer 1 Hello ann").rendered("shop", "offer");
    user("ben").get("holes/block-inside").shows("Shop offer 2 Hello ben").rendered("offer");
    user("ann").get("holes/block-inside").shows("Shop offer 1 Hello ann").wasHit().hadHits(2);

    cache().invalidate("offer");
    user("ann").get("holes/block-inside").shows("Shop offer 3 Hello ann").rendered("offer");

    clock().advance(Duration.ofMinutes(2));
    user("ann").get("holes/block-inside").shows("Shop offer 4 Hello ann").rendered("offer");

    cache().invalidate("shop");
    user("ann").get("holes/block-inside").shows("Shop offer 4 Hello ann").rendered("shop");
  }

  @Test
  default void aHoleOutsideAnyBlockJustRenders() {
    user("ann").get("holes/alone").shows("Shop Hello ann").rendered();

    user("ben").get("holes/alone").shows("Shop Hello ben").hadHits(0);
  }

  @Test
  default void aHoleRendersOnAPost() {
    user("ann").get("holes/cards", wishing(1L)).wasMiss();

    user("ben").send("POST", "holes/cards").shows("Bed(1*)Cot(2)").hadHits(0);
    user("ben").send("POST", "holes/deep").shows(deep("ben")).hadHits(0);
  }

  @Test
  default void aHoleRendersWhileTheCacheIsOff() throws Exception {
    try (Site site = deploy(Site.Filters.REGISTERED, builder -> builder.enabled(false))) {
      site.guest().get("holes/cards", wishing(1L)).shows("Bed(1*)Cot(2)");
      site.guest().get("holes/cards", wishing(2L)).shows("Bed(1)Cot(2*)").hadHits(0);
    }
  }

  @Test
  default void aHoleThatThrowsFailsItsRequestAndLeavesTheEntry() {
    guest().get("holes/counters").shows("12,3");

    probe().breakRenders();
    guest().get("holes/counters").failed();

    probe().mendRenders();
    guest().get("holes/counters").shows("56,7").wasHit();
  }

  @Test
  default void aStaleEntryStillRendersItsHole() {
    user("ann").get("holes/stale").shows("Shop 1 Hello ann");
    clock().advance(Duration.ofMinutes(2));
    probe().breakRenders();

    user("ben").get("holes/stale").shows("Shop 1 Hello ben");
    Warnings.assertAtMostOne();
  }

  @Test
  default void waitersShareTheFirstRenderButNotItsHole() {
    var crowd = new Crowd(8);
    probe().onRender(render -> crowd.awaitOthersWaiting());

    List<Page> pages = crowd.visit(i -> user("user" + i).get("holes/greeting", crowd));

    for (int i = 0; i < pages.size(); i++) {
      pages.get(i).shows("Shop 1 Hello user" + i + " Footer");
    }
  }

  @Test
  default void anEditOfWhatAHoleIncludesShowsOnAHit() throws IOException {
    guest().get("holes/edited").shows("Shop Old notice");

    site().edit("holes/parts/notice", "Old", "New");

    guest().get("holes/edited").shows("Shop New notice").wasHit();
  }

  @Test
  default void aHoleIsFoundAgainAfterItsTemplateIsReloadedOrItMoves() throws IOException {
    user("ann").get("holes/including").wasMiss();

    site().edit("holes/alone", "Shop", "Shop");
    user("ben").get("holes/including").shows("Page Shop Hello ben Footer").wasHit();

    site().edit("holes/alone", "Shop", "\n\n  Shop");
    user("cat").get("holes/including").shows("Page Shop Hello cat Footer");
    user("dan").get("holes/including").shows("Page Shop Hello dan Footer").wasHit();
  }

  private static String deep(String name) {
    return "a b c Hello " + name + " c b a";
  }

  private static Map<String, ?> wishing(Long... ids) {
    var products = List.of(new Product(1, 1, "Bed"), new Product(2, 1, "Cot"));
    return Map.of("products", products, "wishes", new ArrayList<>(List.of(ids)));
  }
}
