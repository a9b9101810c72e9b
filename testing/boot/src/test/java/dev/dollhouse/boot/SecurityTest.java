package dev.dollhouse.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.pages.Browser;
import dev.dollhouse.scenarios.pages.Reply;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Blocks and pages behind Spring Security. */
class SecurityTest extends InShop {
  @ParameterizedTest
  @ValueSource(strings = {"name-attribute", "name-expression", "name-bean", "name-field"})
  void eachSeesTheirOwnName(String template) {
    String url = "/cases/" + template;
    for (int visit = 0; visit < 2; visit++) {
      shop.basic("ann").get(url).shows("ann 1");
      shop.basic("ada").get(url).shows("ada 2");
      shop.guest().get(url).shows("anonymousUser 3");
    }
  }

  @Test
  void theUserIsTheAuthenticationAndAnonymousIsAGuest() {
    Browser annByForm = shop.guest();
    RunningShop.signIn(annByForm, "username=ann");

    shop.basic("ann").get("/cases/vary-user").shows("1");
    shop.basic("ada").get("/cases/vary-user").shows("2");
    shop.guest().get("/cases/vary-user").shows("3");

    annByForm.get("/cases/vary-user").shows("1");
    shop.guest().get("/cases/vary-user").shows("3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"vary-role", "role", "role-expression", "role-included", "role-nested"})
  void aCheckOfRolesCostsOneEntryForEachAnswer(String template) {
    String url = "/cases/" + template;
    String admin = template.equals("vary-role") ? "" : "Admin ";
    String ofGuests = template.equals("vary-role") ? "3" : "2";
    shop.basic("ann").get(url).shows(admin + "1");
    shop.basic("ben").get(url).shows("2");
    shop.guest().get(url).shows(ofGuests);

    shop.basic("ada").get(url).shows(admin + "1");
    shop.basic("bob").get(url).shows("2");
    shop.guest().get(url).shows(ofGuests);
  }

  @ParameterizedTest
  @ValueSource(strings = {"role-and-name", "role-and-bean", "role-around-name", "role-beside-name"})
  void aRoleCheckThatAlsoReadsTheUserStaysPersonal(String template) {
    String url = "/cases/" + template;
    for (int visit = 0; visit < 2; visit++) {
      assertThat(shop.basic("ann").get(url).text()).contains("ann");
      assertThat(shop.basic("ada").get(url).hasStatus(200).text()).doesNotContain("ann");
      shop.basic("ben").get(url).shows("");
      shop.guest().get(url).shows("");
    }
  }

  @Test
  void aRememberedUserIsNotFullyAuthenticated() {
    shop.basic("ann").get("/cases/fully").shows("Fully");

    remembered("ann").get("/cases/fully").shows("Remembered");
    shop.guest().get("/cases/fully").shows("");
  }

  @Test
  void aCheckOfAUrlWorksInsideABlock() {
    for (int visit = 0; visit < 2; visit++) {
      shop.basic("ann").get("/cases/url").shows("Admin 1");
      shop.basic("ben").get("/cases/url").shows("2");
      shop.guest().get("/cases/url").shows("2");
    }
  }

  @Test
  void theLayoutsMenuFitsEachVisitor() {
    for (int visit = 0; visit < 2; visit++) {
      assertThat(shop.basic("ann").get("/products/1").text())
          .contains(">Admin<", ">ann<")
          .doesNotContain("Sign in");
      assertThat(shop.basic("ben").get("/products/1").text())
          .contains(">ben<")
          .doesNotContain("Admin", "Sign in");
      assertThat(shop.guest().get("/products/1").text())
          .contains("Sign in")
          .doesNotContain("Admin", "Hello");
    }
  }

  @Test
  void aPublicPageIsCachedWithEachSecurityHeaderOnce() {
    Reply miss = shop.guest().get("/catalog").wasStored();
    Reply hit = shop.guest().get("/catalog").wasHit().shows(miss.text());

    assertThat(hit.lastingHeaders())
        .isEqualTo(miss.lastingHeaders())
        .doesNotContainKey("Set-Cookie");
    for (String name :
        List.of("Cache-Control", "X-Content-Type-Options", "X-Frame-Options", "X-XSS-Protection")) {
      assertThat(hit.headers(name)).as(name).hasSize(1);
    }
  }

  @Test
  void aPublicPageIsAHitForOtherBrowsers() {
    String html = "text/html,application/xhtml+xml,application/xml;q=0.9,";
    shop.guest()
        .header("User-Agent", "Chrome")
        .header(
            "Accept",
            html
                + "image/avif,image/webp,image/apng,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7")
        .header("Accept-Language", "en-US,en;q=0.9")
        .header("Accept-Encoding", "gzip, deflate, br, zstd")
        .header("Sec-CH-UA-Platform", "\"Linux\"")
        .get("/catalog")
        .wasStored();

    shop.guest()
        .header("User-Agent", "Firefox")
        .header("Accept", html + "*/*;q=0.8")
        .header("Accept-Language", "en-US,en;q=0.5")
        .header("Accept-Encoding", "gzip, deflate, br")
        .header("Referer", "https://example.com/")
        .cookie("_ga", "GA1.1.7")
        .get("/catalog?utm_source=mail")
        .wasHit();
  }

  @Test
  void signedInVisitorsNeitherReadNorStoreAPage() {
    Browser byForm = shop.guest();
    RunningShop.signIn(byForm, "username=ben");
    List<Supplier<Browser>> ways =
        List.of(() -> byForm, () -> shop.basic("ben"), () -> remembered("ben"));

    for (Supplier<Browser> ben : ways) {
      cache.clear();
      assertThat(ben.get().get("/catalog").wasBypassed("signed in").text()).contains(">ben<");
      assertThat(shop.guest().get("/catalog").wasStored().text()).doesNotContain(">ben<");
      assertThat(ben.get().get("/catalog").wasBypassed("signed in").text()).contains(">ben<");
    }
  }

  @Test
  void aHitNeverSkipsTheChain() {
    shop.guest().get("/catalog").wasStored();
    shop.basic("ann").get("/admin/cases/vary-user").hasStatus(200);

    shop.basic("nobody").get("/catalog").hasStatus(401);
    shop.basic("ben").get("/admin/cases/vary-user").hasStatus(403);
    shop.guest().header("Accept", "text/html").get("/admin/cases/vary-user").hasStatus(302);
  }

  @Test
  void guestsSubmitACachedFormWithTheirOwnTokens() {
    shop.guest().get("/order").wasStored();

    for (Browser guest : List.of(shop.guest(), shop.guest())) {
      String url = "/order?name=Gil&_csrf=" + RunningShop.tokenOf(guest.get("/order").wasHit());

      assertThat(shop.guest().send("POST", url).status()).isIn(401, 403);
      guest.send("POST", url).hasStatus(302);
      shop.guest().get("/order").wasStored();
    }
  }

  /** Returns a browser with nothing but a remember-me cookie. */
  private Browser remembered(String name) {
    String cookie =
        RunningShop.signIn(shop.guest(), "remember-me=on&username=" + name)
            .headers("Set-Cookie")
            .stream()
            .filter(header -> header.startsWith("remember-me="))
            .findFirst()
            .orElseThrow();
    return shop.guest().cookie("remember-me", cookie.replaceAll("remember-me=|;.*", ""));
  }
}
