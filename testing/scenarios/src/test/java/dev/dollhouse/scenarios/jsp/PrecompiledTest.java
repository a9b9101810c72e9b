package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** An application that ships the classes of its pages and none of their source. */
class PrecompiledTest extends SharedSite {
  private static final List<String> PAGES =
      List.of(
          "keys/one-line",
          "people/remote-user",
          "nesting/home",
          "nesting/header",
          "nesting/logo",
          "nesting/about",
          "nesting/terms",
          "holes/greeting",
          "holes/parts/hello",
          "loops/cards",
          "scriptlet");

  private Site compiler;

  @Override
  protected Views views() {
    var sources = new ServletJspViews();
    try {
      compiler = new Site(container(), sources, Site.Filters.REGISTERED, builder -> {});
      compiler.write(
          "scriptlet.jsp",
          """
          <%@ page session="false" %><%@ taglib prefix="cache" uri="dollhouse.tags.cache" %>
          <% String who = request.getRemoteUser(); %>
          <cache:fragment ttl="1h">Hello <%= who %></cache:fragment>
          <cache:fragment name="plain" ttl="1h">Footer</cache:fragment>""");
      PAGES.forEach(page -> compiler.guest().get("/" + page + ".jsp?jsp_precompile").succeeded());
      return new PrecompiledViews(sources.classes(), PAGES);
    } catch (Exception e) {
      throw new IllegalStateException("The pages did not compile", e);
    }
  }

  @AfterAll
  void stopTheCompiler() throws Exception {
    compiler.close();
  }

  @Test
  void twoBlocksOfOnePageAreSeparateEntries() {
    guest().get("keys/one-line", Map.of("id", 7)).shows("left|right");

    user("ann").get("keys/one-line?page=2").shows("left|right").wasHit().hadHits(2);
  }

  @Test
  void inputsAreLearned() {
    user("ann").get("people/remote-user").shows("Hello ann");
    user("ben").get("people/remote-user").shows("Hello ben");

    user("ann").get("people/remote-user").shows("Hello ann").wasHit();
  }

  @Test
  void aBlockWithAnIncludeIsShared() {
    user("ann").get("nesting/home").shows("Home Header Logo");

    user("ben").get("nesting/home").shows("Home Header Logo").wasHit();
  }

  @Test
  void aBlockInATagFileGivesEachPageItsOwnBody() {
    guest().get("nesting/about", Map.of("team", "Ann")).shows("<main><p>About Ann</p></main>");
    guest().get("nesting/terms").shows("<main><p>Terms</p></main>");

    user("ben").get("nesting/about").shows("<main><p>About Ann</p></main>").wasHit();
  }

  @Test
  void aHoleIsPersonalAndItsBlockIsShared() {
    user("ann").get("holes/greeting").shows("Shop 1 Hello ann Footer");

    user("ben").get("holes/greeting").shows("Shop 1 Hello ben Footer").wasHit();
  }

  @Test
  void aLoopKeepsAnEntryPerItem() {
    var bed = new Product(1, 1, "Bed");
    guest().get("loops/cards", Map.of("products", List.of(bed))).shows("<b>Bed</b>");

    guest()
        .get("loops/cards", Map.of("products", List.of(new Product(2, 1, "Cot"), bed)))
        .shows("<b>Cot</b><b>Bed</b>")
        .rendered("card product/2");
  }

  @Test
  void aScriptletStillNarrowsItsOwnBlockAndNoOther() {
    user("ann").get("scriptlet").shows("Hello ann Footer");

    user("ben").get("scriptlet").shows("Hello ben Footer").hadHits(1);
    Warnings.assertOne("scriptlet");
  }
}
