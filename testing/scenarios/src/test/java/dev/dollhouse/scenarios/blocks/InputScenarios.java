package dev.dollhouse.scenarios.blocks;

import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Visitor;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a block learns from the request, and what is in every key. */
interface InputScenarios extends OnSite {
  @Test
  default void aBlockThatReadsNothingIsSharedByEveryone() {
    user("ann", "admin").session("cart", "3").get("render?page=1").shows("render 1");

    user("ben").header("User-Agent", "Lynx").get("render/7").shows("render 1").wasHit();
    guest().cookie("sso", "x").get("render", Map.of("unread", "y")).shows("render 1").wasHit();
  }

  @Test
  default void aParameterIsLearnedAndOthersAreNot() {
    guest().get("inputs/parameter").shows("sort=");
    guest().get("inputs/parameter?sort=price").shows("sort=price");
    guest().get("inputs/parameter?sort=name").shows("sort=name");

    user("ann").get("inputs/parameter?page=2&sort=price").shows("sort=price").wasHit();
  }

  @Test
  default void aHeaderIsLearnedAndOthersAreNot() {
    guest().get("inputs/header").shows("theme=");
    guest().header("X-Theme", "dark").get("inputs/header").shows("theme=dark");
    guest().header("X-Theme", "light").get("inputs/header").shows("theme=light");

    Visitor ann = user("ann").header("x-theme", "dark").header("X-Trace", "1");
    ann.get("inputs/header").shows("theme=dark").wasHit();
  }

  @Test
  default void aCookieIsLearned() {
    guest().get("inputs/cookie").shows("theme=");
    guest().cookie("theme", "dark").get("inputs/cookie").shows("theme=dark");
    guest().cookie("theme", "light").get("inputs/cookie").shows("theme=light");

    guest().cookie("theme", "dark").get("inputs/cookie").shows("theme=dark").wasHit();
  }

  @Test
  default void thePathIsLearned() {
    guest().get("inputs/path/1").shows("/shop/pages/inputs/path/1");
    guest().get("inputs/path/2").shows("/shop/pages/inputs/path/2");

    user("ann").get("inputs/path/1?x=y").shows("/shop/pages/inputs/path/1").wasHit();
  }

  @Test
  default void anInputOnABranchIsLearnedWhenTheBranchIsTaken() {
    user("ann").get("inputs/branch", Map.of("personal", false)).shows("Hello all");
    user("ben").get("inputs/branch").shows("Hello all").wasHit();

    user("ann").get("inputs/branch", Map.of("personal", true)).shows("Hello ann");
    user("ben").get("inputs/branch").shows("Hello ben");
    user("ann").get("inputs/branch").shows("Hello ann").wasHit();
  }

  @Test
  default void aVariableThatWasAbsentIsLearned() {
    guest().get("inputs/absent", Map.of()).shows("notice=");

    guest().get("inputs/absent", Map.of("notice", "Saved")).shows("notice=Saved");
    guest().get("inputs/absent", Map.of()).shows("notice=").wasHit();
  }

  @Test
  default void eachLocaleSeesItsOwnFormat() {
    guest().header("Accept-Language", "en-US").get("inputs/locale").shows("1,234.5");
    guest().header("Accept-Language", "de-DE").get("inputs/locale").shows("1.234,5");

    Visitor ann = user("ann").header("Accept-Language", "en-US,de;q=0.5");
    ann.get("inputs/locale").shows("1,234.5").wasHit();
  }

  @Test
  default void eachTimeZoneSeesItsOwnTime() {
    var noon = Instant.parse("2030-03-01T12:00:00Z");
    var tokyo = Map.of("opens", noon, "zone", ZoneId.of("Asia/Tokyo"));
    var lima = Map.of("opens", noon, "zone", ZoneId.of("America/Lima"));

    guest().get("inputs/zone", tokyo).shows("21:00");
    guest().get("inputs/zone", lima).shows("07:00");
    user("ann").get("inputs/zone", tokyo).shows("21:00").wasHit();
  }

  @Test
  default void eachHostHasItsOwnEntry() {
    guest().get("render").shows("render 1");
    guest().viaLocalhost().get("render").shows("render 2");

    guest().get("render").shows("render 1");
  }
}
