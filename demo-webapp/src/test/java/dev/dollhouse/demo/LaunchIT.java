package dev.dollhouse.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Await;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Products that appear at a set time. */
class LaunchIT {
  private static final String CONTROLS = "/admin/controls";

  @RegisterExtension static final RunningShop shop = new RunningShop(Server.JETTY_12);

  private final Visitor guest = shop.guest();
  private Visitor admin;

  @BeforeEach
  void signIn() throws Exception {
    admin = shop.admin();
  }

  @InBothViews
  void aProductAppearsOnACachedListAtItsTime(String lists) throws Exception {
    String list = lists + "bedroom";
    // A slow machine can miss the moment before the launch, and then gets twice as long.
    boolean cachedWithout = false;
    for (int seconds = 2; seconds <= 32 && !cachedWithout; seconds *= 2) {
      launch("1", inSeconds(seconds));
      guest.get(list);
      Page page = guest.get(list);
      cachedWithout = page.isHit() && !shows(page, "/products/1");
    }
    assertThat(cachedWithout).isTrue();

    Await.until("the product appears", () -> shows(guest.get(list), "/products/1"));
    assertThat(guest.get("/products/1").status()).isEqualTo(200);
    Await.until("the list is cached again", () -> guest.get(list).isHit());
    assertThat(admin.get(CONTROLS).html().select(".purges li")).isEmpty();
  }

  @Test
  void aProductIsNowhereUntilThenAndItsPurgeCanBeCancelled() throws Exception {
    for (String selector : List.of(".shelf .card", ".ranking a")) {
      String path = guest.get("/").link(selector);
      String id = path.substring("/products/".length());
      assertThat(guest.get(path).status()).isEqualTo(200);

      Page controls = launch(id, inSeconds(3600));

      assertThat(shows(guest.get("/"), path)).isFalse();
      assertThat(guest.get(path).status()).isEqualTo(404);
      assertThat(admin.post("/cart/" + id, Map.of("_csrf", admin.token())).status()).isEqualTo(404);
      assertThat(controls.text(".purges small")).contains("product/" + id, "listings");
      assertThat(admin.submit(controls, ".purges form", Map.of()).html().select(".purges li"))
          .isEmpty();

      launch(id, inSeconds(-1));
      assertThat(guest.get("/").link(selector)).isEqualTo(path);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"list", "jsp", "product"})
  void savingAProductThatAwaitsItsLaunchLeadsToItsRowInTheControls(String from) throws Exception {
    String review = admin.get("/products/2").link(".reviews .edit").replace("=product", "=" + from);
    Page controls = launch("2", inSeconds(3600));
    Page form = admin.get(controls.link("#product-2 .edit") + "?from=" + from);
    assertThat(shows(form, "/products/2")).isFalse();
    assertThat(shows(admin.get(review), "/products/2")).isFalse();

    for (Page saved :
        List.of(
            admin.submit(form, Map.of("name", "Secret " + from)),
            admin.submit(admin.get(review), Map.of("text", from)))) {
      assertThat(saved.url()).hasPath(CONTROLS);
      assertThat(saved.text("#product-2")).startsWith("Secret " + from + " Not on sale until");
    }
    launchNow("2");
  }

  @Test
  void aCartNeitherLinksNorChargesAProductThatAwaitsItsLaunch() throws Exception {
    Visitor alice = shop.customer("alice");
    String price = alice.submit(alice.get("/products/4"), Map.of()).text(".price");
    alice.submit(alice.get("/products/5"), Map.of());
    String total = alice.get("/cart").text("tfoot .price");

    launch("5", inSeconds(3600));

    Page cart = alice.get("/cart");
    assertThat(cart.html().select(".item a").eachAttr("href")).containsExactly("/products/4");
    assertThat(cart.text(".item .note")).startsWith("Not on sale until");
    assertThat(cart.text("tfoot .price")).isEqualTo(price);

    launchNow("5");
    assertThat(alice.get("/cart").text("tfoot .price")).isEqualTo(total);
  }

  @ParameterizedTest
  @CsvSource({"505, , product", "one, , product", "1, soon, at", "1, 9999-01-01T00:00, at"})
  void aBadLaunchIsExplained(String product, String at, String field) throws Exception {
    Page page = launch(product, at == null ? inSeconds(60) : at);
    assertThat(page.status()).isEqualTo(400);
    assertThat(page.html().select(".error").eachAttr("id")).containsExactly(field + "-error");
    assertThat(page.html().select(".purges li")).isEmpty();
  }

  private Page launch(String product, String at) throws Exception {
    return admin.submit(admin.get(CONTROLS), "#launch", Map.of("product", product, "at", at));
  }

  /** Brings a product back, and cancels the purge that was scheduled for it. */
  private void launchNow(String product) throws Exception {
    admin.submit(launch(product, inSeconds(-1)), ".purges form", Map.of());
  }

  private static String inSeconds(int seconds) {
    return LocalDateTime.now(ZoneOffset.UTC).plusSeconds(seconds).toString();
  }

  private static boolean shows(Page page, String path) {
    return page.html().select("main a").eachAttr("href").contains(path);
  }
}
