package dev.dollhouse.scenarios.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spring Security without Boot, in and on blocks. */
class SecurityTest extends SharedSite {
  private static final String ADMIN_MENU = "Menu <p>Admin</p>";

  @Override
  protected Views views() {
    return new SpringViews("spring", Secured.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"name-attribute", "name-on-block", "name-expression", "name-bean"})
  void eachSeesTheirOwnName(String template) {
    String view = "security/" + template;
    basic("ann").get(view).shows("<p>ann</p>");
    basic("ada").get(view).shows("<p>ada</p>");
    guest().get(view).shows("<p>anonymousUser</p>");

    basic("ann").get(view).shows("<p>ann</p>").wasHit();
    guest().get(view).shows("<p>anonymousUser</p>").wasHit();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"authorize-inside", "authorize-on-block", "authorize-expression", "authorize-url"})
  void onlyAdminsSeeTheAdminMenu(String template) {
    String view = "security/" + template;
    basic("ann").get(view).shows(ADMIN_MENU);

    basic("ben").get(view).shows("Menu");
    guest().get(view).shows("Menu");
    basic("ada").get(view).shows(ADMIN_MENU);
    basic("ann").get(view).shows(ADMIN_MENU).wasHit();
  }

  @Test
  void aCheckOnTheBlocksOwnElementLeavesItShared() {
    basic("ann").get("security/authorize-on-block").shows(ADMIN_MENU);

    basic("ada").get("security/authorize-on-block").shows(ADMIN_MENU).wasHit();
  }

  @Test
  void aCheckOnACachedLoopIsMadeForEachVisitor() {
    basic("ann").get("security/authorize-on-loop").shows("<b>1</b><b>2</b>");

    basic("ben").get("security/authorize-on-loop").shows("");
    basic("ann").get("security/authorize-on-loop").shows("<b>1</b><b>2</b>").wasHit();
  }

  @Test
  void aUserReadByAnInnerHitReachesTheOuterBlock() {
    basic("ann").get("security/name-bean");
    basic("ann").get("security/around-name").shows("Shop <p>ann</p>").hadHits(1);

    basic("ben").get("security/around-name").shows("Shop <p>ben</p>");
  }

  @Test
  void roleIsTheSetOfAuthorities() {
    basic("ann").get("security/vary-role").shows("render 1");
    basic("ben").get("security/vary-role").shows("render 2");
    guest().get("security/vary-role").shows("render 3");

    basic("ada").get("security/vary-role").shows("render 1");
    basic("bob").get("security/vary-role").shows("render 2");
    guest().get("security/vary-role").shows("render 3");
  }

  @Test
  void aBlockWithLinksThatNeverAsksWhoIsThereIsShared() {
    basic("ann").get("security/public").shows("<a href=\"/shop/cart\">Cart</a>");

    basic("ben").get("security/public").wasHit();
    guest().get("security/public").wasHit();
  }

  @Test
  void twoVisitorsSubmitAFormWhoseTokenThActionAdded() {
    for (Visitor visitor : List.of(guest(), guest(), guest())) {
      visitor.session("cart", "1");
      String token = visitor.get("security/form").find("name=\"_csrf\" value=\"(.+?)\"");

      visitor.send("POST", "security/form?_csrf=" + token).succeeded();
      assertThat(guest().send("POST", "security/form?_csrf=" + token).status()).isEqualTo(403);
    }
    Warnings.assertAtMostOne();
  }

  private Visitor basic(String name) {
    byte[] credentials = (name + ":" + Secured.PASSWORD).getBytes(UTF_8);
    return guest()
        .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
  }
}
