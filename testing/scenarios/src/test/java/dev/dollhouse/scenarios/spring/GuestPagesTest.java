package dev.dollhouse.scenarios.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** Guest pages from stock Spring MVC controllers, with and without Spring Security's defaults. */
class GuestPagesTest {
  private static final List<String> HIT = List.of("Dollhouse; hit");
  private static final List<String> STORED =
      List.of("Dollhouse; fwd=miss; stored; detail=\"not in the cache\"");

  private static Site open;
  private static Site secured;

  @Controller
  static class Teas {
    @GetMapping("/teas/{id}")
    String show(@PathVariable("id") long id, Model model) {
      model.addAttribute("product", new Product(id, 1, "Tea " + id));
      return "pages/tea";
    }

    @GetMapping("/teas/order")
    String form() {
      return "pages/order";
    }

    @PostMapping("/orders")
    String order(RedirectAttributes redirect) {
      redirect.addFlashAttribute("notice", "Thanks");
      return "redirect:/teas/order";
    }
  }

  @Controller
  static class Lists {
    @GetMapping(path = "/teas/list", produces = "application/json")
    @ResponseBody
    String json() {
      return "[]";
    }

    @GetMapping(path = "/teas/list", produces = "text/html")
    @ResponseBody
    String list() {
      return "<ul></ul>";
    }
  }

  @BeforeAll
  static void start() throws Exception {
    Warnings.take();
    open = deploy(Teas.class);
    // Beside a mapping that has "produces", Spring reads Accept for every path with a variable.
    secured = deploy(Teas.class, Lists.class, Secured.class);
  }

  private static Site deploy(Class<?>... components) throws Exception {
    return new Site(
        new Jetty(),
        new SpringViews("spring", components),
        Site.Filters.REGISTERED,
        builder -> builder.set("dollhouse.pages", "/teas/* 1h"));
  }

  @AfterEach
  void refuseWarnings() {
    open.reset();
    secured.reset();
    Warnings.assertNone();
  }

  @AfterAll
  static void stop() throws Exception {
    open.close();
    secured.close();
  }

  private static Visitor firefox(Site site) {
    return site.guest()
        .header(
            "User-Agent", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0")
        .header("Accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8")
        .header("Accept-Language", "en-US,en;q=0.5");
  }

  private static Visitor chrome(Site site) {
    return site.guest()
        .header(
            "User-Agent",
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/140.0.0.0 Safari/537.36")
        .header(
            "Accept",
            "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8")
        .header("Accept-Language", "en-US,en;q=0.9")
        .header("Referer", "https://search.example/")
        .cookie("_ga", "GA1.1.7");
  }

  private static List<String> status(Page page) {
    return page.succeeded().headers("Cache-Status");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twoBrowsersShareAPageUntilItsModelIsPurged(boolean security) {
    Site site = security ? secured : open;
    String html = "<h1>Tea 1</h1><a href=\"/shop/cart\">Cart</a>";

    assertThat(status(firefox(site).get("/teas/1").shows(html))).isEqualTo(STORED);
    assertThat(status(firefox(site).get("/teas/1").shows(html))).isEqualTo(HIT);
    assertThat(status(chrome(site).get("/teas/1").shows(html))).isEqualTo(HIT);
    assertThat(chrome(site).get("/teas/2").html()).contains("Tea 2");

    site.cache().invalidate("product/1");
    assertThat(status(chrome(site).get("/teas/1"))).isEqualTo(STORED);
    assertThat(status(chrome(site).get("/teas/2"))).isEqualTo(HIT);
  }

  @ParameterizedTest
  @CsvSource({"Accept-Language, en-US", "User-Agent, curl", "Referer, /shop/"})
  void aHeaderThatTheControllerNeverReadsDoesNotSplitThePage(String name, String value) {
    assertThat(status(firefox(secured).get("/teas/1"))).isEqualTo(STORED);

    assertThat(status(firefox(secured).header(name, value).get("/teas/1"))).isEqualTo(HIT);
  }

  @Test
  void eachSecurityHeaderAppearsOnce() {
    Page miss = firefox(secured).get("/teas/1");
    Page hit = firefox(secured).get("/teas/1");

    assertThat(status(hit)).isEqualTo(HIT);
    for (String name :
        List.of(
            "X-Content-Type-Options",
            "X-Frame-Options",
            "X-XSS-Protection",
            "Cache-Control",
            "Pragma",
            "Expires")) {
      assertThat(hit.headers(name)).as(name).hasSize(1).isEqualTo(miss.headers(name));
    }
  }

  @Test
  void aSignedInUserNeitherStoresNorReads() {
    Visitor ann = Secured.signIn(firefox(secured), "ann");

    assertThat(status(ann.get("/teas/1"))).singleElement().asString().contains("fwd=bypass");
    assertThat(status(firefox(secured).get("/teas/1"))).isEqualTo(STORED);
    assertThat(status(ann.get("/teas/1"))).singleElement().asString().contains("fwd=bypass");
  }

  @Test
  void eachGuestSubmitsTheFormOfAHit() {
    assertThat(status(firefox(secured).get("/teas/order"))).isEqualTo(STORED);

    for (Visitor visitor : List.of(firefox(secured), firefox(secured))) {
      Page hit = visitor.get("/teas/order");
      String token = hit.find("value=\"([^\"]+)\"");

      assertThat(status(hit)).isEqualTo(HIT);
      assertThat(status(visitor.get("/teas/order"))).isEqualTo(HIT);
      assertThat(secured.guest().send("POST", "/orders?_csrf=" + token).status()).isEqualTo(403);
      assertThat(visitor.send("POST", "/orders?_csrf=" + token).status()).isEqualTo(302);
    }
  }

  @Test
  void aFlashNoticeIsShownOnceToItsGuest() {
    Visitor buyer = firefox(open);
    assertThat(status(buyer.get("/teas/order"))).isEqualTo(STORED);

    assertThat(buyer.send("POST", "/orders").status()).isEqualTo(302);

    assertThat(firefox(open).get("/teas/order").html()).doesNotContain("Thanks");
    assertThat(buyer.get("/teas/order").html()).contains("Thanks");
    Page later = buyer.get("/teas/order");
    assertThat(later.html()).doesNotContain("Thanks");
    assertThat(status(later)).isEqualTo(HIT);
  }

  @Test
  void negotiatedTypesHaveTheirOwnPages() throws Exception {
    try (Site site = deploy(Lists.class)) {
      Visitor script = site.guest().header("Accept", "application/json");
      script.get("/teas/list").shows("[]");
      firefox(site).get("/teas/list").shows("<ul></ul>");

      assertThat(status(script.get("/teas/list").shows("[]"))).isEqualTo(HIT);
      assertThat(status(firefox(site).get("/teas/list").shows("<ul></ul>"))).isEqualTo(HIT);
    }
  }
}
