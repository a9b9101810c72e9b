package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrowsingIT {
  @RegisterExtension static final RunningShop shop = new RunningShop(Server.JETTY_12);

  @RegisterExtension
  static final RunningShop uncached = new RunningShop(Server.JETTY_12, "-Ddollhouse.enabled=false");

  @InBothViews
  void everyListIsTheSameWithAndWithoutTheCache(String lists) throws Exception {
    Visitor guest = shop.guest();
    Visitor reference = uncached.guest();
    Set<String> names = new HashSet<>();
    for (String category : guest.get(lists + "garden").html().select(".menu a").eachAttr("href")) {
      for (String path : guest.get(category).html().select(".pager a").eachAttr("href")) {
        Page expected = reference.get(path);
        assertThat(expected.hits()).isZero();
        assertThat(guest.get(path).body()).isEqualTo(expected.body());
        Page hit = guest.get(path);
        assertThat(hit.isHit()).isTrue();
        assertThat(hit.misses()).isZero();
        assertThat(hit.body()).isEqualTo(expected.body());
        names.addAll(hit.html().select(".card h2").eachText());
      }
    }
    assertThat(names).hasSize(504);
  }

  @InBothViews
  void aCustomersHitIsTheSameAsWithoutTheCacheButForTheToken(String lists) throws Exception {
    List<String> bodies = new ArrayList<>();
    for (RunningShop each : List.of(shop, uncached)) {
      Visitor alice = each.customer("alice");
      Page page = alice.submit(alice.get(lists + "lounge"), ".card form", Map.of());
      bodies.add(page.body().replace(alice.token(), "token"));
    }
    assertThat(bodies.get(0)).isEqualTo(bodies.get(1)).contains("1 in cart");
  }

  @Test
  void theMistakesSayThatTheyNeedDevMode() throws Exception {
    Page mistakes = shop.guest().get("/mistakes");
    assertThat(mistakes.text(".error")).contains("DOLLHOUSE_MODE=dev");
    assertThat(mistakes.html().select("#visit, #report")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/categories/garden", "/products/1", "/products/504"})
  void browsingStartsNoSession(String path) throws Exception {
    Visitor guest = shop.guest();
    assertThat(guest.get(path).status()).isEqualTo(200);
    assertThat(guest.get(path).body()).isEqualTo(uncached.guest().get(path).body());
    assertThat(guest.get(path).body()).startsWith("<!DOCTYPE html>");
    assertThat(guest.cookies()).isEmpty();
  }

  @Test
  void everythingThatAPageLoadsComesFromTheShop() throws Exception {
    Visitor guest = shop.guest();
    for (Element asset : guest.get("/").html().select("link, script, img, use")) {
      String path = asset.hasAttr("src") ? asset.attr("src") : asset.attr("href");
      assertThat(path).startsWith("/assets/");
      assertThat(guest.get(path).status()).as(path).isEqualTo(200);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/attic",
        "/error",
        "/categories",
        "/categories/attic",
        "/categories/garden?page=0",
        "/categories/garden?page=8",
        "/categories/garden?page=two",
        "/products/",
        "/products/505",
        "/products/-1",
        "/products/99999999999999999999"
      })
  void aMissingPageSaysSo(String path) throws Exception {
    Page page = shop.guest().get(path);
    assertThat(page.status()).isEqualTo(404);
    assertThat(page.text(".lead")).isEqualTo("There is no such room in this house.");
    assertThat(page.hits() + page.misses()).as("the menu").isOne();
  }
}
