package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Fuzz;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the shop claims about the cache. Each test that edits keeps to a category of its own. */
class CachingIT {
  @RegisterExtension static final RunningShop shop = new RunningShop(Server.JETTY_12);

  @Test
  void editingAReviewChangesItsCardsRating() throws Exception {
    Visitor admin = shop.admin();
    Page list = admin.get("/categories/lounge");
    Page saved = admin.submit(admin.get(list.link(".reviews .edit")), Map.of("stars", "1"));
    assertThat(rating(saved)).isNotEqualTo(rating(list));
  }

  @Test
  void anEditOnTheProductPageReturnsThereAndReachesTheList() throws Exception {
    Visitor admin = shop.admin();
    Page product = admin.get(admin.get("/categories/garden").link(".card > a"));

    Page saved =
        admin.submit(admin.get(product.link(".reviews .edit")), Map.of("text", "Snails love it."));

    assertThat(saved.url()).hasPath(product.url().getPath());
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
        .filteredOn(block -> !block.startsWith("card-review "))
        .containsExactly("list", card);
  }

  @Test
  void theLazyBestSellersRunNoSqlOnAHitAndFollowAnEdit() throws Exception {
    Visitor admin = shop.admin();
    Page hit = admin.get("/");
    assertThat(hit.isHit()).as("the controller ran").isFalse();
    assertThat(hit.html().select(".shelf .card")).hasSize(6);
    assertThat(hit.misses()).isZero();
    assertThat(hit.sql()).isZero();

    shop.guest().get("/");
    admin.submit(
        admin.get("/admin" + hit.link(".shelf .card") + "?from=product"),
        Map.of("name", "Sold Out"));

    Page miss = shop.guest().get("/");
    assertThat(miss.outlined()).containsExactly("best-sellers");
    assertThat(miss.sql()).isOne();
    assertThat(miss.text(".shelf h3")).isEqualTo("Sold Out");
  }

  @Test
  void newStarsReachTheRankingAtOnce() throws Exception {
    Visitor admin = shop.admin();
    Visitor guest = shop.guest();
    guest.get("/");
    Page before = guest.get("/");
    assertThat(before.isHit()).isTrue();
    List<String> ranking = ranking(before);
    assertThat(ranking).hasSize(6);

    admin.submit(admin.get(admin.get(ranking.get(0)).link(".reviews .edit")), Map.of("stars", "1"));

    for (Visitor visitor : List.of(guest, admin)) {
      assertThat(ranking(visitor.get("/")))
          .startsWith(ranking.subList(1, 6).toArray(String[]::new))
          .doesNotContain(ranking.get(0));
    }
  }

  @Test
  void anEditLeavesAnotherProductsPageCached() throws Exception {
    Visitor admin = shop.admin();
    admin.get("/products/401");
    admin.submit(admin.get("/admin/products/402"), Map.of("name", "Next Door"));
    assertThat(admin.get("/products/401").misses()).isZero();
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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Accept            | text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,*/*;q=0.8
      Accept-Encoding   | br, gzip;q=0.0, *;q=1
      Cache-Control     | no-cache, max-age=0
      Cookie            | _ga=GA1.2; theme="dark"
      If-Modified-Since | Thu, 31 Jan 2030 09:00:00 GMT
      If-None-Match     | W/"abc", "def-gzip"
      """)
  void aDamagedRequestHeaderStillGetsThePage(String header, String sample) throws Exception {
    Visitor guest = shop.guest();
    for (String text : Fuzz.damaged(100, sample)) {
      String value = text.replaceAll("[^ -~]", "").strip();
      assertThat(guest.getBytes("/products/200", header, value).statusCode())
          .as(value)
          .isIn(200, 304);
    }
  }

  private static List<String> ranking(Page home) {
    return home.html().select(".ranking a").eachAttr("href");
  }

  private static String rating(Page list) {
    return list.html().expectFirst(".facts .stars").attr("aria-label");
  }
}
