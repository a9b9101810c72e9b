package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the shop claims about the cache. Each test that edits keeps to a category of its own. */
class CachingIT {
  @RegisterExtension static final RunningShop shop = new RunningShop();

  @Test
  void aListIsRenderedOnceAndThenSharedByGuestsAndCustomers() throws Exception {
    Page cold = shop.guest().get("/categories/kitchen");
    assertThat(cold.outlined())
        .containsAll(cold.html().select("main [data-block]").eachAttr("data-block"))
        .hasSize(cold.misses());

    Page warm = shop.guest().get("/categories/kitchen");
    assertThat(warm.body()).isEqualTo(cold.body());
    assertThat(warm.misses()).isZero();
    assertThat(warm.hits()).as("the menu and the list").isEqualTo(2);
    assertThat(warm.sql()).as("no query for reviews").isEqualTo(cold.sql() - 1);
    assertThat(warm.millis()).isPositive();

    for (String name : List.of("alice", "bob")) {
      Page page = shop.customer(name).get("/categories/kitchen");
      assertThat(page.misses()).isZero();
      assertThat(page.text(".account b")).isEqualTo(name);
    }
  }

  @Test
  void editingAReviewRendersOnlyThatReviewItsCardAndTheList() throws Exception {
    Visitor admin = shop.admin();
    Visitor guest = shop.guest();
    // The admin goes first: edit links teach the review block one more input, and entries stored
    // before a block learns an input are rendered once more.
    Element card = admin.get("/categories/lounge?page=3").html().select(".card").get(4);
    Element review = card.select("li").get(1);
    guest.get("/categories/lounge?page=3");

    Page form = admin.get(review.expectFirst(".edit").attr("href"));
    Page saved = admin.submit(form, Map.of("stars", "1", "text", "The hamster ate it."));

    for (Page page : List.of(saved, guest.get("/categories/lounge?page=3"))) {
      assertThat(page.outlined())
          .containsExactly("list", card.attr("data-block"), review.attr("data-block"));
      assertThat(page.misses()).isEqualTo(3);
      Element edited = page.html().expectFirst("#" + card.id());
      assertThat(edited.select("li p").get(1).text()).isEqualTo("The hamster ate it.");
      assertThat(rating(edited)).isNotEqualTo(rating(card));
    }
    assertThat(guest.get("/categories/lounge?page=3").misses()).isZero();
  }

  @Test
  void anEditOnTheProductPageReturnsThereAndReachesTheList() throws Exception {
    Visitor admin = shop.admin();
    Page product = admin.get(admin.get("/categories/garden").link(".card > a"));

    Page saved =
        admin.submit(admin.get(product.link(".reviews .edit")), Map.of("text", "Snails love it."));

    assertThat(saved.url()).isEqualTo(product.url());
    assertThat(saved.outlined())
        .containsExactlyElementsOf(
            product.html().select("main [data-block]").eachAttr("data-block").subList(0, 2));
    assertThat(saved.text(".reviews p")).isEqualTo("Snails love it.");
    assertThat(admin.get("/categories/garden").text(".reviews p")).isEqualTo("Snails love it.");
  }

  @Test
  void editingAProductLeavesTheOtherCardsCached() throws Exception {
    Visitor admin = shop.admin();
    Page list = admin.get("/categories/bedroom");
    String card = list.html().expectFirst(".card").attr("data-block");

    Page saved = admin.submit(admin.get(list.link(".facts .edit")), Map.of("price", "1234.5"));

    assertThat(saved.text(".price")).isEqualTo("$1,234.50");
    assertThat(saved.outlined())
        .filteredOn(block -> !block.startsWith("review "))
        .containsExactly("list", card);
  }

  @Test
  void theLazyBestSellersRunNoSqlOnAHitAndFollowAnEdit() throws Exception {
    Visitor admin = shop.admin();
    Page hit = shop.guest().get("/");
    assertThat(hit.html().select(".shelf .card")).hasSize(6);
    assertThat(hit.misses()).isZero();
    assertThat(hit.sql()).isZero();

    admin.submit(
        admin.get("/admin" + hit.link(".shelf .card") + "?from=product"),
        Map.of("name", "Sold Out"));

    Page miss = shop.guest().get("/");
    assertThat(miss.outlined()).containsExactly("best-sellers");
    assertThat(miss.sql()).isOne();
    assertThat(miss.text(".shelf h3")).isEqualTo("Sold Out");
  }

  @Test
  void editLinksCachedForAnAdminReachNobodyElse() throws Exception {
    String list = "/categories/lighting";
    for (String path : List.of(list, shop.admin().get(list).link(".card > a"))) {
      assertThat(shop.admin().get(path).html().select(".edit")).isNotEmpty();
      assertThat(shop.guest().get(path).html().select(".edit")).isEmpty();
      assertThat(shop.customer("alice").get(path).html().select(".edit")).isEmpty();
      assertThat(shop.admin().get(path).html().select(".edit")).isNotEmpty();
    }
  }

  private static String rating(Element card) {
    return card.expectFirst(".facts .stars").attr("aria-label");
  }
}
