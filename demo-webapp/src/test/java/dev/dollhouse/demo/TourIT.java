package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * What the tour on the front page promises, in dev mode, as {@code scripts/demo} serves it. {@link
 * LaunchIT}, {@link ValuesIT} and {@link MistakesIT} cover its last two steps.
 */
class TourIT {
  @RegisterExtension
  static final RunningShop shop = new RunningShop(Server.JETTY_12, "-Ddollhouse.mode=dev");

  @InBothViews
  void aGuestsReloadIsTheWholePage(String lists) throws Exception {
    Visitor guest = shop.guest();
    assertThat(guest.get(lists + "garden").outlined()).contains("list");
    assertThat(guest.get(lists + "garden").isHit()).isTrue();
  }

  @Test
  void theRewardsAreCachedWithoutVaryAndRightForEachUser() throws Exception {
    String template = Files.readString(Path.of("src/main/webapp/WEB-INF/templates/home.html"));
    assertThat(template).doesNotContain("vary=", "key=", "cache:hole");
    Visitor alice = shop.customer("alice");
    Visitor bob = shop.customer("bob");

    for (int round = 0; round < 3; round++) {
      Page alices = alice.get("/");
      Page bobs = bob.get("/");
      assertThat(alices.text(".rewards"))
          .isEqualTo("Gold member. You have 640 points, and your cart would earn 0 more.");
      assertThat(bobs.text(".rewards"))
          .isEqualTo("Bronze member. You have 85 points, and your cart would earn 0 more.");
      assertThat(alices.misses() + bobs.misses()).isZero();
      assertThat(shop.guest().get("/").html().select(".rewards")).isEmpty();
    }
    assertThat(new DevReport(shop).blocksWithHits()).contains("rewards");

    bob.submit(bob.get("/products/1"), Map.of());
    Page changed = bob.get("/");
    assertThat(changed.outlined()).containsExactly("rewards");
    assertThat(changed.text(".rewards")).endsWith("would earn 10 more.");
    assertThat(alice.get("/").text(".rewards")).endsWith("would earn 0 more.");
  }

  @InBothViews
  void aCustomersReloadRunsNoSqlUnlessTheBarSaysThatDevModeCheckedIt(String lists)
      throws Exception {
    Visitor alice = shop.customer("alice");
    Page first = alice.get(lists + "kitchen");
    assertThat(first.outlined()).contains("list");
    assertThat(first.sql()).isGreaterThanOrEqualTo(2);
    assertThat(first.wasChecked()).isFalse();

    List<Integer> statements = new ArrayList<>();
    for (int reload = 0; reload < 30; reload++) {
      Page page = alice.get(lists + "kitchen");
      assertThat(page.misses()).isZero();
      assertThat(page.wasChecked()).isEqualTo(page.sql() > 0);
      statements.add(page.sql());
    }
    assertThat(statements).contains(2).filteredOn(count -> count == 0).hasSizeGreaterThan(15);
  }

  @InBothViews
  void addingToTheCartChangesTheCountsAndNoBlockMisses(String lists) throws Exception {
    Visitor bob = shop.customer("bob");
    Page page = bob.get(lists + "bathroom");
    for (int count = 1; count <= 3; count++) {
      page = bob.submit(page, ".card form", Map.of());
      assertThat(page.text(".count")).isEqualTo(String.valueOf(count));
      assertThat(page.text(".in-cart")).isEqualTo(count + " in cart");
      assertThat(page.misses()).isZero();
    }
  }

  @InBothViews
  void anyEditedReviewShowsAtOnceAndOnlyThreeBlocksAreRendered(String lists) throws Exception {
    Visitor admin = shop.admin();
    Page list = admin.get(lists + "lounge");
    for (int place : List.of(7, 1, 12)) {
      String card = ".card:nth-child(" + place + ")";
      String text = "Card " + place + " of " + lists;

      Page saved =
          admin.submit(
              admin.get(list.link(card + " li .edit")), Map.of("text", text, "stars", "1"));

      assertThat(saved.text(card + " li p")).isEqualTo(text);
      assertThat(saved.misses()).isEqualTo(3);
      assertThat(saved.outlined())
          .containsExactly(
              "list",
              list.html().expectFirst(card).attr("data-block"),
              list.html().expectFirst(card + " li").attr("data-block"));
    }
  }

  @Test
  void theShopHasNoPurgeCodeForEditsAndLeavesNothingOutOfAKey() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/main"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file))
            .as(file.toString())
            .doesNotContain("cache.invalidate(", "invalidateMatching(", "ignore=");
      }
    }
  }
}
