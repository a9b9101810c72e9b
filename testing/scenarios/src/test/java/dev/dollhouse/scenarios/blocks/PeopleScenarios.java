package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Customer;
import dev.dollhouse.scenarios.models.Profile;
import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.Login;
import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;

/** Blocks that print something personal, and whose author declared nothing. */
interface PeopleScenarios extends OnSite {
  @Test
  default void eachSeesTheirOwnRemoteUser() {
    eachSeesTheirOwnName("people/remote-user", request -> Map.of());
  }

  @Test
  default void eachSeesTheirOwnPrincipal() {
    eachSeesTheirOwnName("people/principal", request -> Map.of());
  }

  @Test
  default void eachSeesTheirOwnTextVariable() {
    eachSeesTheirOwnName("people/text", request -> Map.of("name", nameOf(request)));
  }

  @Test
  default void eachSeesTheirOwnEntity() {
    eachSeesTheirOwnName("people/object", request -> Map.of("account", customerOf(request)));
  }

  @Test
  default void eachSeesTheirOwnPlainObject() {
    eachSeesTheirOwnName("people/object", request -> Map.of("account", profileOf(request)));
  }

  @Test
  default void aKeyOnOnePropertyOfAnEntityDoesNotLeakAnother() {
    eachSeesTheirOwnName("people/plan-key", request -> Map.of("account", customerOf(request)));
  }

  @Test
  default void aKeyOnOnePropertyOfABeanDoesNotLeakAnother() {
    eachSeesTheirOwnName("people/plan-key", request -> Map.of("account", profileOf(request)));
  }

  @Test
  default void eachSeesTheirOwnSessionAttribute() {
    Visitor ann = user("ann").session("name", "ann");
    Visitor ben = user("ben").session("name", "ben");

    ann.get("people/session").shows("Hello ann");
    ben.get("people/session").shows("Hello ben");
    guest().get("people/session").shows("Hello guest");

    ann.get("people/session").shows("Hello ann").wasHit();
    ben.get("people/session").shows("Hello ben").wasHit();
    guest().get("people/session").shows("Hello guest").wasHit();
  }

  @Test
  default void aGuestWithoutASessionDoesNotHideASessionAttributeFromOthers() {
    Visitor first = guest();
    first.get("people/no-session").shows("Hello guest");

    user("ann").session("name", "ann").get("people/no-session").shows("Hello ann");

    first.get("people/no-session").shows("Hello guest");
    guest().get("people/no-session").shows("Hello guest").wasHit();
    assertThat(first.sessionId()).as("a session that keying started").isNull();
  }

  @Test
  default void adminsShareAnEntryThatOthersNeverSee() {
    String adminMenu = "Menu <a href=\"admin\">Admin</a>";
    user("ann", "admin").get("people/admin-link").shows(adminMenu);

    user("ben").get("people/admin-link").shows("Menu");
    guest().get("people/admin-link").shows("Menu");
    user("eve", "editor").get("people/admin-link").shows("Menu").wasHit();
    user("ada", "admin").get("people/admin-link").shows(adminMenu).wasHit();
  }

  @Test
  default void aUserWhoLosesARoleLosesItsLink() {
    user("ann", "admin").get("people/admin-link").shows("Menu <a href=\"admin\">Admin</a>");

    user("ann").get("people/admin-link").shows("Menu");
  }

  @ParameterizedTest
  @NullAndEmptySource
  default void principalsWithoutANameShareNothing(String name) {
    for (String view : List.of("people/nameless", "people/nameless-vary")) {
      site().signIn(new Login(name, "Ann")).get(view).shows("Hello Ann");
      site().signIn(new Login(name, "Ben")).get(view).shows("Hello Ben");
      guest().get(view).shows("Hello guest");
      site().signIn(new Login(name, "Cat")).get(view).shows("Hello Cat");
      Warnings.assertAtMostOne();
    }
  }

  @Test
  default void aSearchInAnUnsavedEntityReachesNobodyElse() {
    Controller search =
        request -> {
          String text = Objects.requireNonNullElse(request.getParameter("q"), nameOf(request));
          return Map.of("search", new Customer(null, text, null));
        };

    guest().get("people/search?q=rash", search).shows("<input value=\"rash\">");
    guest().get("people/search?q=tea").shows("<input value=\"tea\">");
    user("ann").get("people/search").shows("<input value=\"ann\">");
    user("ben").get("people/search").shows("<input value=\"ben\">");
    guest().get("people/search").shows("<input value=\"guest\">");
    guest().get("people/search?q=tea").shows("<input value=\"tea\">").wasHit();
  }

  private void eachSeesTheirOwnName(String view, Controller controller) {
    user("ann").get(view, controller).shows("Hello ann").wasMiss();
    user("ben").get(view).shows("Hello ben");
    guest().get(view).shows("Hello guest");

    user("ann").get(view).shows("Hello ann").wasHit();
    user("ben").get(view).shows("Hello ben").wasHit();
    guest().get(view).shows("Hello guest").wasHit();
  }

  private static String nameOf(HttpServletRequest request) {
    return Objects.requireNonNullElse(request.getRemoteUser(), "guest");
  }

  private static Customer customerOf(HttpServletRequest request) {
    String name = nameOf(request);
    return new Customer((long) name.charAt(0), name, "basic");
  }

  private static Profile profileOf(HttpServletRequest request) {
    return new Profile(nameOf(request), "basic");
  }
}
