package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrowsingIT {
  @RegisterExtension static final RunningShop shop = new RunningShop();

  @RegisterExtension
  static final RunningShop uncached = new RunningShop("-Ddollhouse.enabled=false");

  @Test
  void everyListIsTheSameWithAndWithoutTheCache() throws Exception {
    Visitor guest = shop.guest();
    Visitor reference = uncached.guest();
    Set<String> names = new HashSet<>();
    for (String category : guest.get("/").html().select(".menu a").eachAttr("href")) {
      for (String path : guest.get(category).html().select(".pager a").eachAttr("href")) {
        Page expected = reference.get(path);
        assertThat(expected.hits()).isZero();
        assertThat(guest.get(path).body()).isEqualTo(expected.body());
        Page hit = guest.get(path);
        assertThat(hit.misses()).isZero();
        assertThat(hit.body()).isEqualTo(expected.body());
        names.addAll(hit.html().select(".card h2").eachText());
      }
    }
    assertThat(names).hasSize(504);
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
