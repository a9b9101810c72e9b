package dev.dollhouse.scenarios.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;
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
  void aGuestsAddressInTheAuthenticationIsTheirOwn() {
    guest().header("X-Client", "192.0.2.1").get("security/address").shows("<p>192.0.2.1</p>");
    guest().header("X-Client", "192.0.2.2").get("security/address").shows("<p>192.0.2.2</p>");

    guest()
        .header("X-Client", "192.0.2.1")
        .get("security/address")
        .shows("<p>192.0.2.1</p>")
        .wasHit();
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
    guest().session("cart", "1").get("security/form").wasMiss();

    for (Visitor visitor : List.of(guest(), guest(), guest())) {
      visitor.session("cart", "1");
      String token = visitor.get("security/form").wasHit().find("name=\"_csrf\" value=\"(.+?)\"");

      visitor.send("POST", "security/form?_csrf=" + token).succeeded();
      assertThat(guest().send("POST", "security/form?_csrf=" + token).status()).isEqualTo(403);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"token-field", "token-script", "token-link"})
  void aHitStartsTheSessionThatItsTokenBelongsTo(String template) {
    Secured.assertHitsHaveOwnTokens("security/" + template, this::guest);
  }

  @Test
  void aBlockWithoutAFormLoadsNoToken() {
    Visitor visitor = guest();

    visitor.get("security/public").wasMiss();
    visitor.get("security/public").wasHit();

    assertThat(visitor.sessionId()).isNull();
  }

  @Test
  void aHoleAsksWhoIsThereWhileItsBlockStaysShared() {
    basic("ann").get("security/hole").shows("Menu <p>ann</p> <p>Admin</p>").wasMiss();

    basic("ben").get("security/hole").shows("Menu <p>ben</p>").wasHit();
    basic("ada").get("security/hole").shows("Menu <p>ada</p> <p>Admin</p>").wasHit();
  }

  private Visitor basic(String name) {
    return Secured.signIn(guest(), name);
  }
}
