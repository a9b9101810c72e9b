package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Report;
import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/**
 * Values that have no key: narrowing, its warning, and the ways to vouch for them. Most templates
 * hand the value to a helper that a hit does not call.
 */
interface OpaqueScenarios extends OnSite {
  @Test
  default void aSlowObjectIsCalledOncePerUserAndUrl() {
    Visitor ann = user("ann");
    Visitor ben = user("ben");

    ann.get("opaque/narrowed", sales()).shows("sales call 1");
    ann.get("opaque/narrowed").shows("sales call 1").wasHit();
    ben.get("opaque/narrowed").shows("sales call 2");
    ann.get("opaque/narrowed?page=2").shows("sales call 3");
    ann.get("opaque/narrowed/7").shows("sales call 4");
    ben.get("opaque/narrowed").shows("sales call 2").wasHit();

    Warnings.assertOne("opaque/narrowed", "report", Report.class.getName(), "ignore=\"report\"");
  }

  @Test
  default void anIgnoredSlowObjectIsCalledOncePerUser() {
    user("ann").get("opaque/ignored", sales()).shows("sales call 1");
    user("ann").get("opaque/ignored/7?page=2").shows("sales call 1").wasHit();
    user("ben").get("opaque/ignored").shows("sales call 2");
    user("ben").get("opaque/ignored?page=2").shows("sales call 2").wasHit();
  }

  @Test
  default void narrowingFollowsWhatTheControllerRead() {
    Controller controller =
        request -> {
          String text =
              request.getHeader("X-Region") + " " + request.getSession().getAttribute("year");
          return Map.of("report", new Report("sales", () -> text));
        };
    Visitor ann = user("ann").header("X-Region", "north").session("year", "2029");

    ann.get("opaque/undeclared", controller).shows("north 2029");
    ann.header("X-Unread", "1").get("opaque/undeclared").shows("north 2029").wasHit();
    ann.header("X-Region", "south").get("opaque/undeclared").shows("south 2029");
    ann.session("year", "2030").get("opaque/undeclared").shows("south 2030");
    ann.get("opaque/undeclared").shows("south 2030").wasHit();
    Warnings.assertOne("opaque/undeclared", "report");
  }

  @Test
  default void narrowingReachesTheBlockAround() {
    Visitor ann = user("ann");
    Visitor ben = user("ben");

    ann.get("opaque/nested", sales()).shows("Shop sales call 1");
    ben.get("opaque/nested").shows("Shop sales call 2");
    ann.get("opaque/nested?page=2").shows("Shop sales call 3");
    ann.get("opaque/nested").shows("Shop sales call 1").wasHit();

    assertThat(Warnings.take()).isNotEmpty().doesNotHaveDuplicates();
  }

  @Test
  default void anOpaqueValueAfterAKeyableOneIsStillNarrowed() {
    var keyable = Map.of("report", Map.of("text", "static"));
    user("ann").get("opaque/sometimes", keyable).shows("static");

    user("ann").get("opaque/sometimes", sales()).shows("sales call 1");
    user("ben").get("opaque/sometimes").shows("sales call 2");
    Warnings.assertOne("opaque/sometimes", "report");
  }

  @Test
  default void opaqueLoopItemsAreNotCached() {
    var calls = new AtomicInteger();
    var reports = List.of(Report.counting("a", calls), Report.counting("b", calls));

    guest().get("opaque/loop", Map.of("reports", reports)).shows("a call 1;b call 2;");
    guest().get("opaque/loop").shows("a call 3;b call 4;");
    Warnings.assertOne("opaque/loop", "report");
  }

  @Test
  default void aBlockMetTwiceWithTwoOpaqueValuesShowsEach() {
    var model = Map.of("one", new Report("a", () -> "a"), "two", new Report("b", () -> "b"));

    guest().get("opaque/twice", model).shows("a;b;");
    guest().get("opaque/twice").shows("a;b;");
    Warnings.assertOne("report");
  }

  @Test
  default void aKeyDoesNotVouchForTheRestOfAValueThatItReads() {
    Controller byTopic =
        request ->
            Map.of("report", new Report(request.getParameter("topic"), request::getRemoteUser));

    user("ann").get("opaque/keyed?topic=a", byTopic).shows("ann");
    user("ben").get("opaque/keyed?topic=a").shows("ben");
    user("ann").get("opaque/keyed/7?topic=a").shows("ann").wasHit();
  }

  @Test
  default void ignoreLeavesOutOnlyTheNamedVariablesAndSessionAttributes() {
    Visitor first = guest().session("visits", "1");
    first.get("opaque/ignore-some", Map.of("seed", 1, "title", "Beds")).shows("Beds 1 1");

    Visitor second = guest().session("visits", "2");
    second.get("opaque/ignore-some", Map.of("seed", 2, "title", "Beds")).shows("Beds 1 1");
    second.get("opaque/ignore-some", Map.of("seed", 2, "title", "Cots")).shows("Cots 2 2");
  }

  @Test
  default void ignoringEverythingStillKeysByTheUserAndTheRequest() {
    user("ann").get("opaque/ignore-all?q=x", sales()).shows("sales call 1 ann x");
    user("ann").get("opaque/ignore-all/7?q=x").shows("sales call 1 ann x").wasHit();
    user("ben").get("opaque/ignore-all?q=x").shows("sales call 2 ben x");
    user("ann").get("opaque/ignore-all?q=y").shows("sales call 3 ann y");
  }

  @Test
  default void anIgnoredValueDoesNotNarrowTheBlockAround() {
    user("ann").get("opaque/around-ignored", sales()).shows("Shop sales call 1");

    user("ann").get("opaque/around-ignored?page=2").shows("Shop sales call 1").wasHit();
    user("ben").get("opaque/around-ignored").shows("Shop sales call 2");
  }

  private static Controller sales() {
    var calls = new AtomicInteger();
    return request -> Map.of("report", Report.counting("sales", calls));
  }
}
