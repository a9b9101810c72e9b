package dev.dollhouse.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold on every container. Each test keeps to a category of its own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class ContainerScenarios {
  private final RunningShop shop;

  ContainerScenarios(RunningShop shop) {
    this.shop = shop;
  }

  @InBothViews
  void guestsShareAListWithNothingPersonalOnIt(String lists) throws Exception {
    Visitor guest = shop.guest();
    Page cold = guest.get(lists + "kitchen");
    assertThat(cold.outlined())
        .containsAll(cold.html().select("main [data-block]").eachAttr("data-block"))
        .hasSize(cold.misses());

    // Another URL for the same list, so the page is rendered from its blocks.
    Page warm = shop.guest().get(lists + "kitchen?page=1");
    assertThat(warm.isHit()).isFalse();
    assertThat(warm.body()).isEqualTo(cold.body());
    assertThat(warm.misses()).isZero();
    assertThat(warm.hits()).as("the menu and the list").isEqualTo(2);
    assertThat(warm.sql()).as("the lazy queries are skipped").isZero();
    assertThat(cold.sql()).isGreaterThanOrEqualTo(2);
    assertThat(warm.millis()).isPositive();
    assertThat(warm.html().select("form, .cart, .in-cart")).isEmpty();
    assertThat(guest.cookies()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/categories/bathroom", "/jsp/categories/bathroom", "/products/100"})
  void aGuestsSecondRequestIsAWholePageAndACustomersIsNot(String path) throws Exception {
    Visitor guest = shop.guest();
    Page first = guest.get(path);
    Page second = guest.get(path);
    assertThat(second.header("Cache-Status"))
        .as("after %s", first.header("Cache-Status"))
        .isEqualTo("Dollhouse; hit");
    assertThat(second.isHit()).isTrue();
    assertThat(second.body()).isEqualTo(first.body());
    assertThat(second.header("Content-Type")).isEqualTo(first.header("Content-Type"));
    assertThat(second.sql()).isZero();
    assertThat(guest.cookies()).isEmpty();

    HttpResponse<byte[]> packed = guest.getBytes(path, "Accept-Encoding", "gzip");
    assertThat(packed.headers().allValues("Content-Encoding")).containsExactly("gzip");
    assertThat(new GZIPInputStream(new ByteArrayInputStream(packed.body())))
        .hasBinaryContent(first.body().getBytes(UTF_8));

    HttpResponse<byte[]> unchanged = guest.getBytes(path, "If-None-Match", second.header("ETag"));
    assertThat(unchanged.statusCode()).isEqualTo(304);
    assertThat(unchanged.headers().firstValue("Server-Timing").orElseThrow())
        .startsWith("page;desc=hit");

    Page alices = shop.customer("alice").get(path);
    assertThat(alices.header("Cache-Status"))
        .isEqualTo("Dollhouse; fwd=bypass; detail=\"signed in\"");
    assertThat(alices.isHit()).isFalse();
    assertThat(alices.text(".account b")).isEqualTo("alice");
    assertThat(guest.get(path).body()).isEqualTo(first.body());
  }

  @Test
  void guestsShareTheSignInPageButNotItsToken() throws Exception {
    Page first = shop.guest().get("/sign-in");
    Visitor guest = shop.guest();
    Page second = guest.get("/sign-in");

    assertThat(second.header("Cache-Status"))
        .as("after %s", first.header("Cache-Status"))
        .isEqualTo("Dollhouse; hit");
    assertThat(second.sql()).isZero();
    assertThat(second.token()).isNotEqualTo(first.token());
    assertThat(second.body().replace(second.token(), first.token())).isEqualTo(first.body());

    Page again = guest.get("/sign-in");
    assertThat(again.header("Cache-Status"))
        .as("a session that holds only a token")
        .isEqualTo("Dollhouse; hit");
    assertThat(again.body()).isEqualTo(second.body());
    assertThat(guest.submit(again, Map.of("name", "bob", "password", "teapot")).text(".account b"))
        .isEqualTo("bob");
  }

  @Test
  @Order(Integer.MAX_VALUE - 1) // Late, since it warms whichever category has the best seller.
  void anEditDropsJustThePagesThatShowedIt() throws Exception {
    Visitor admin = shop.admin();
    String product = admin.get("/").link(".shelf .card");
    // Saving leads to the list that holds the product.
    Page saved = admin.submit(admin.get("/admin" + product), Map.of());
    String list = saved.url().getPath() + "?" + saved.url().getQuery();
    String otherList = saved.link(".pager a:not([aria-current])");
    String neighbour = saved.link(".card > a:not([href='" + product + "'])");
    List<String> paths =
        List.of(
            "/",
            product,
            list,
            "/jsp" + list,
            otherList,
            "/jsp" + otherList,
            neighbour,
            "/sign-in");
    for (String path : paths) {
      admin.get(path);
    }
    missedAmong(paths);
    assertThat(missedAmong(paths)).isEmpty();

    admin.submit(admin.get("/admin" + product), Map.of("name", "Renamed Piece"));
    assertThat(missedAmong(paths)).containsExactly("/", product, list, "/jsp" + list);
    assertThat(hitsShowing("Renamed Piece", paths))
        .containsExactly("/", product, list, "/jsp" + list);

    admin.submit(admin.get(admin.get(product).link(".reviews .edit")), Map.of("text", "Reworded."));
    assertThat(missedAmong(paths)).containsExactly(product, list, "/jsp" + list);
    assertThat(hitsShowing("Reworded.", paths)).containsExactly(product, list, "/jsp" + list);
  }

  private List<String> missedAmong(List<String> paths) throws Exception {
    List<String> missed = new ArrayList<>();
    for (String path : paths) {
      if (!shop.guest().get(path).isHit()) {
        missed.add(path);
      }
    }
    return missed;
  }

  private List<String> hitsShowing(String text, List<String> paths) throws Exception {
    List<String> showing = new ArrayList<>();
    for (String path : paths) {
      Page page = shop.guest().get(path);
      if (page.isHit() && page.body().contains(text)) {
        showing.add(path);
      }
    }
    return showing;
  }

  @InBothViews
  void customersShareTheCardsButNotTheirTokensOrCarts(String lists) throws Exception {
    String list = lists + "garden?page=2";
    Visitor alice = shop.customer("alice");
    Visitor bob = shop.customer("bob");
    Page alices = alice.get(list);
    Page bobs = bob.get(list);
    assertThat(bobs.outlined()).isSubsetOf("account");
    assertThat(bobs.html().select(".card [name=_csrf]").eachAttr("value"))
        .hasSize(12)
        .containsOnly(bob.token())
        .doesNotContain(alice.token());

    alice.submit(alices, ".card form", Map.of());
    alices = alice.submit(alices, ".card form", Map.of());
    bobs = bob.submit(bobs, ".card:last-child form", Map.of());

    assertThat(alices.text(".count")).isEqualTo("2");
    assertThat(alices.text(".card:first-child .in-cart")).isEqualTo("2 in cart");
    assertThat(bobs.text(".count")).isEqualTo("1");
    assertThat(bobs.text(".card:last-child .in-cart")).isEqualTo("1 in cart");
    for (Page page : List.of(alices, bobs)) {
      assertThat(page.url()).hasPath(lists + "garden").hasParameter("page", "2");
      assertThat(page.html().select(".in-cart")).hasSize(1);
      assertThat(page.misses()).isZero();
    }
  }

  @InBothViews
  void oneEditRendersOnlyAReviewItsCardAndItsListInBothViews(String lists) throws Exception {
    Visitor admin = shop.admin();
    Visitor guest = shop.guest();
    Page list = admin.get(lists + "lounge?page=3");
    List<String> views = list.html().select(".switch a").eachAttr("href");
    for (String view : views) {
      admin.get(view);
      guest.get(view);
    }
    Element card = list.html().select(".card").get(4);
    Element review = card.select("li").get(1);
    String text = "<b>\"Größe\"</b> & ${7 * 7} 家 from " + lists;

    Page saved =
        admin.submit(admin.get(review.expectFirst(".edit").attr("href")), Map.of("text", text));

    assertThat(saved.url()).hasPath(list.url().getPath());
    for (Page page : List.of(saved, guest.get(views.get(0)), guest.get(views.get(1)))) {
      assertThat(page.outlined())
          .containsExactly("list", card.attr("data-block"), review.attr("data-block"));
      assertThat(page.misses()).isEqualTo(3);
      assertThat(page.html().select("#" + card.id() + " li p").get(1).text()).isEqualTo(text);
    }
  }

  @Test
  void theSwitchLeadsToTheSamePageInTheOtherView() throws Exception {
    for (Visitor visitor : List.of(shop.guest(), shop.admin())) {
      Page thymeleaf = visitor.get("/categories/bedroom?page=2");
      Page jsp = visitor.get(thymeleaf.link(".switch a:not([aria-current])"));

      assertThat(jsp.text(".switch [aria-current]")).isEqualTo("JSP");
      assertThat(jsp.text("html")).isEqualToIgnoringWhitespace(thymeleaf.text("html"));
      assertThat(jsp.html().select(".stars").eachAttr("aria-label"))
          .isEqualTo(thymeleaf.html().select(".stars").eachAttr("aria-label"));
      assertThat(visitor.get(jsp.link(".switch a:not([aria-current])")).url())
          .isEqualTo(thymeleaf.url());
    }
  }

  @Test
  void aPageLargerThanTheContainersBufferKeepsItsTiming() throws Exception {
    Visitor alice = shop.customer("alice");
    Map<String, String> form = Map.of("_csrf", alice.token(), "from", "product");
    for (int id = 1; id <= 70; id++) {
      alice.post("/cart/" + id, form);
    }
    Page cart = alice.get("/cart");
    assertThat(cart.body().length()).isGreaterThan(32 * 1024);
    assertThat(cart.sql()).isOne();
  }

  @Test
  void assetsAndErrorPagesAreServed() throws Exception {
    assertThat(shop.guest().get("/assets/shop.css").body()).startsWith(":root").endsWith("}\n");
    Page missing = shop.guest().get("/jsp/categories/attic");
    assertThat(missing.status()).isEqualTo(404);
    assertThat(missing.text(".lead")).isEqualTo("There is no such room in this house.");
  }

  @Test
  @Order(Integer.MAX_VALUE) // Last, so that whatever the other tests used has its chance to leak.
  void redeployingLeavesNoThreadAndNoClassLoader() throws Exception {
    List<String> paths = List.of("/categories/lighting", "/jsp/categories/lighting");
    Visitor alice = shop.customer("alice");
    for (String path : paths) {
      assertThat(alice.submit(alice.get(path), ".card form", Map.of()).misses()).isZero();
    }
    assertThat(alice.get("/products/300").text(".stock"))
        .as("loaded on one of the cache's threads")
        .endsWith("in stock");
    Visitor admin = shop.admin();
    Page controls = admin.submit(admin.get("/admin/controls"), "#launch", Map.of("product", "300"));
    assertThat(controls.html().select(".purges li")).as("a purge still to come").hasSize(1);

    assertThat(shop.redeploy()).isEqualTo("Left behind: []");

    for (String path : paths) {
      assertThat(shop.guest().get(path).hits()).as("a new, empty cache").isZero();
      assertThat(shop.guest().get(path).isHit()).isTrue();
    }
  }
}
