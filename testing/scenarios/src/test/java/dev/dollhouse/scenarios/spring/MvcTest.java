package dev.dollhouse.scenarios.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Expressions and views that reach their data through Spring and not through variables. */
class MvcTest extends SharedSite {
  @Override
  protected Views views() {
    return new SpringViews("spring", Storefront.class, ViewBeans.class);
  }

  @Test
  void linksAreSharedAndFollowTheirVariables() {
    String bed = "<a href=\"/shop/products/1?sort=a%26b\">Buy</a>";
    user("ann").get("mvc/link", Map.of("id", 1, "sort", "a&b")).shows(bed);
    user("ben").get("mvc/link/7?page=2").shows(bed).wasHit();

    guest()
        .get("mvc/link", Map.of("id", 2, "sort", "name"))
        .shows("<a href=\"/shop/products/2?sort=name\">Buy</a>");
  }

  @Test
  void messagesFollowTheResolvedLocaleAndTheirArguments() {
    guest().get("mvc/message", Map.of("name", "Ann")).shows("Welcome, Ann");
    guest().cookie("locale", "de").get("mvc/message").shows("Willkommen, Ann");
    user("ben").cookie("locale", "de").get("mvc/message").shows("Willkommen, Ann").wasHit();

    guest().get("mvc/message", Map.of("name", "Ben")).shows("Welcome, Ben");
  }

  @Test
  void eachTimeZoneSeesItsOwnConversion() {
    var model = Map.of("opens", Instant.parse("2030-03-01T12:00:00Z"));

    guest().cookie("locale", "en/Asia/Tokyo").get("mvc/converted", model).shows("21:00");
    guest().cookie("locale", "en/America/Lima").get("mvc/converted").shows("07:00");
    user("ann").cookie("locale", "en/Asia/Tokyo").get("mvc/converted").shows("21:00").wasHit();
  }

  @Test
  void aConvertedVariableIsLearned() {
    Visitor tokyo = guest().cookie("locale", "en/Asia/Tokyo");
    Instant noon = Instant.parse("2030-03-01T12:00:00Z");

    tokyo.get("mvc/converted", Map.of("opens", noon)).shows("21:00");
    tokyo.get("mvc/converted", Map.of("opens", noon.plusSeconds(60))).shows("21:01");
  }

  @Test
  void aFragmentOnlyViewAndItsPageEachGetTheirOwnMarkup() {
    for (int visit = 0; visit < 2; visit++) {
      guest().get("mvc/basket", Map.of("total", 5)).shows("<h1>Basket</h1> <p><b>5</b></p>");
      guest().get("/basket/total?total=5").shows("<p><b>5</b></p>");
      guest().get("/basket/total?total=6").shows("<p><b>6</b></p>");
    }

    user("ann").get("/basket/total?total=6").shows("<p><b>6</b></p>").wasHit();
    user("ann").get("mvc/basket").wasHit();
  }

  @Test
  void aFlashNoticeShowsOnceToItsVisitor() {
    Visitor ann = guest().session("cart", "1");
    guest().get("mvc/notice").shows("notice=");
    assertThat(ann.get("/save").status()).isEqualTo(302);

    guest().get("mvc/notice").shows("notice=").wasHit();
    ann.get("mvc/notice").shows("notice=Saved");
    ann.get("mvc/notice").shows("notice=").wasHit();
  }

  @Test
  void aHeaderThatABeanReadsIsLearned() {
    guest().header("X-Theme", "dark").get("mvc/bean-header").shows("dark");
    guest().header("X-Theme", "light").get("mvc/bean-header").shows("light");

    user("ann").header("X-Theme", "dark").get("mvc/bean-header").shows("dark").wasHit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mvc/session-bean", "mvc/request-bean"})
  void eachSeesTheirOwnScopedBean(String view) {
    Visitor ann = user("ann");
    Visitor ben = user("ben");

    for (int visit = 0; visit < 2; visit++) {
      ann.get(view).shows("ann ann");
      ben.get(view).shows("ben ben");
    }
    ann.get(view).shows("ann ann").wasHit();
  }
}
