package dev.dollhouse.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.pages.Browser;
import dev.dollhouse.scenarios.pages.Reply;
import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.web.servlet.LocaleResolver;
import org.springframework.web.servlet.i18n.CookieLocaleResolver;

/** What Spring MVC adds to a view comes out as in a shop whose cache is off. */
class MvcTest extends InShop {
  private RunningShop uncached;

  @Override
  RunningShop start() {
    uncached = new RunningShop(MvcTest::localeInCookie, "--dollhouse.enabled=false");
    return new RunningShop(MvcTest::localeInCookie);
  }

  private static void localeInCookie(GenericApplicationContext beans) {
    beans.registerBean("localeResolver", LocaleResolver.class, () -> new CookieLocaleResolver());
  }

  @AfterAll
  void stopUncached() {
    uncached.close();
  }

  /** Visits twice, and returns what an uncached visit shows. */
  private String asUncached(Function<RunningShop, Reply> visit) {
    String expected = withoutToken(visit.apply(uncached));
    assertThat(withoutToken(visit.apply(shop))).isEqualTo(expected);
    assertThat(withoutToken(visit.apply(shop))).isEqualTo(expected);
    return expected;
  }

  private static String withoutToken(Reply reply) {
    return reply.hasStatus(200).text().replaceAll("value=\"[\\w-]{90,}\"", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/catalog", "/products/1", "/brands/1", "/order", "/admin"})
  void eachPageOfASignedInVisitor(String url) {
    assertThat(asUncached(on -> on.basic("ann").get(url))).contains(">ann<");
    assertThat(asUncached(on -> on.basic("ada").get(url))).contains(">ada<");
  }

  @Test
  void eachLocale() {
    assertThat(asUncached(on -> on.guest().header("Accept-Language", "en").get("/catalog")))
        .contains("Catalogue", "by Brand 1", "4.75");
    assertThat(asUncached(on -> on.guest().header("Accept-Language", "de").get("/catalog")))
        .contains("Katalog", "von Brand 1", "4,75");
    assertThat(
            asUncached(on -> localized(on, "de").header("Accept-Language", "en").get("/catalog")))
        .contains("Katalog");
  }

  @Test
  void eachTimeZone() {
    assertThat(asUncached(on -> localized(on, "en/Europe/Berlin").get("/cases/zone")))
        .isEqualTo("13");
    assertThat(asUncached(on -> localized(on, "en/Asia/Tokyo").get("/cases/zone"))).isEqualTo("21");
  }

  private static Browser localized(RunningShop on, String cookie) {
    return on.guest().cookie(CookieLocaleResolver.DEFAULT_COOKIE_NAME, cookie);
  }

  @Test
  void aFlashAttributeShowsOnceToItsGuest() {
    Browser gil = shop.guest();
    shop.guest().get("/catalog").wasStored();

    RunningShop.submit(gil, "/order", "/order?name=Gil").hasStatus(302);

    assertThat(shop.guest().get("/catalog").wasHit().text()).doesNotContain("Gil");
    assertThat(gil.get("/catalog").text()).contains("Thank you, Gil");
    assertThat(gil.get("/catalog").wasHit().text()).doesNotContain("Gil");
  }

  @Test
  void fieldsAndBindingErrors() {
    assertThat(asUncached(on -> on.guest().get("/order"))).doesNotContain("wrong");
    assertThat(asUncached(on -> on.guest().get("/order?name=Gil&boxes=2")))
        .contains("value=\"Gil\"", "value=\"2\"");
    assertThat(asUncached(on -> on.guest().get("/order?boxes=few")))
        .contains("value=\"few\"", "wrong", "Please give a number");
    assertThat(asUncached(on -> on.guest().get("/order?boxes=many"))).contains("value=\"many\"");
    assertThat(asUncached(on -> RunningShop.submit(on.guest(), "/order", "/order?name=")))
        .contains("Please fill this in");
    assertThat(asUncached(on -> on.basic("ben").get("/order"))).doesNotContain("wrong", "Gil");
    Warnings.assertOne("order.html", "has errors");
  }

  @Test
  void aVersionedResourceInABlock() {
    String link = asUncached(on -> on.guest().get("/cases/resource"));

    assertThat(link).matches("/shop/css/shop-\\p{XDigit}{32}\\.css");
    assertThat(shop.guest().get(link.substring(Container.CONTEXT_PATH.length())).text())
        .contains(".cards");
    assertThat(asUncached(on -> on.guest().get("/catalog"))).contains(link);
  }

  @Test
  void anHtmxPartialAndItsPageShareAUrl() {
    Function<RunningShop, Reply> partial =
        on -> on.guest().header("HX-Request", "true").get("/catalog");

    assertThat(asUncached(on -> on.guest().get("/catalog"))).startsWith("<!DOCTYPE");
    assertThat(asUncached(partial)).startsWith("<ul").contains("Tea 100");
    assertThat(asUncached(on -> on.guest().get("/catalog"))).startsWith("<!DOCTYPE");
    partial.apply(shop).wasHit();
  }
}
