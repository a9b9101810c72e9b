package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Visitor;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Declared parts. {@code vary/all} has a block for each, named after it, that reads nothing. */
interface VaryScenarios extends OnSite {
  String ALL = "vary/all/1?sort=name";

  @Test
  default void anotherUserChangesUserAndSession() {
    visitEveryPart();

    user("ben", "editor").session("cart", "1").get(ALL).rendered("user", "session");
  }

  @Test
  default void anotherRoleChangesRoleAndSession() {
    visitEveryPart();

    user("ann", "editor", "admin").session("cart", "1").get(ALL).rendered("role", "session");
  }

  @Test
  default void anotherBrowserChangesOnlySession() {
    visitEveryPart();

    user("ann", "editor").session("cart", "1").get(ALL).rendered("session");
  }

  @Test
  default void anotherPathChangesUrlAndPath() {
    visitEveryPart().get("vary/all/2?sort=name").rendered("url", "path");
  }

  @Test
  default void anotherQueryChangesUrlAndTheNamedParameter() {
    Visitor ann = visitEveryPart();

    ann.get(ALL + "&page=2").rendered("url");
    ann.get("vary/all/1?sort=price").rendered("url", "param");
    ann.get(ALL + "&sort=price").rendered("url", "param");
    ann.get("vary/all/1?sort=").rendered("url", "param");
    ann.get("vary/all/1").rendered("url", "param");
  }

  @Test
  default void onlyTheNamedHeaderCounts() {
    Visitor ann = visitEveryPart();

    ann.header("X-Other", "1").get(ALL).wasHit();
    ann.header("X-Theme", "dark").get(ALL).rendered("header");
  }

  @Test
  default void onlyTheNamedCookieCounts() {
    Visitor ann = visitEveryPart();

    ann.cookie("other", "1").get(ALL).wasHit();
    ann.cookie("shipTo", "NZ").get(ALL).rendered("cookie");
  }

  @Test
  default void onlyTheNamedSessionAttributeCounts() {
    Visitor ann = visitEveryPart();

    ann.session("other", "1").get(ALL).wasHit();
    ann.session("cart", "2").get(ALL).rendered("attribute");
  }

  @Test
  default void aPartOfTheApplicationCountsWhereItIsNamed() {
    visitEveryPart().header("X-Plan", "gold").get(ALL).rendered("plan");
  }

  @Test
  default void varyingStartsNoSession() {
    Visitor guest = guest();

    guest.get(ALL).succeeded();

    assertThat(guest.sessionId()).isNull();
  }

  @Test
  default void guestsShareAnEntryWhateverHarmlessCookiesTheyHave() {
    guest().get("vary/user").shows("render 1");

    guest().get("vary/user").shows("render 1");
    guest().cookie("_ga", "GA1.1.5").get("vary/user").shows("render 1");
    user("guest").get("vary/user").shows("render 2");
  }

  @Test
  default void aGuestWithAnEmptySessionIsStillAGuest() {
    guest().get("vary/user").shows("render 1");
    Visitor withSession = guest();
    withSession.get("/session").succeeded();

    withSession.get("vary/user").shows("render 1");
  }

  @Test
  default void unknownVisitorsAreKeyedByTheirCredentials() {
    List<Visitor> visitors =
        List.of(
            guest().cookie("sso", "a"),
            guest(),
            guest().cookie("sso", "b"),
            guest().header("Authorization", "Bearer a"),
            guest().header("Authorization", "Bearer b"),
            guest().header("X-Forwarded-User", "a"),
            guest().header("X-Forwarded-User", "b"),
            guest().session("account", "a"),
            guest().session("account", "b"));

    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < visitors.size(); i++) {
        visitors.get(i).get("vary/user").shows("render " + (i + 1));
      }
    }
  }

  private Visitor visitEveryPart() {
    Visitor ann = user("ann", "editor").session("cart", "1");
    ann.get(ALL).hadHits(0);
    ann.get(ALL).wasHit().hadHits(10);
    return ann;
  }
}
