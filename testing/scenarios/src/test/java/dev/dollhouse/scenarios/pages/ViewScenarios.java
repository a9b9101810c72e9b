package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.counting;
import static dev.dollhouse.scenarios.pages.Handler.forwardTo;
import static dev.dollhouse.scenarios.pages.Handler.html;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.DollhouseInitializer;
import jakarta.servlet.http.HttpServlet;
import java.nio.file.Files;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pages that are made by forwards, includes and JSP. */
interface ViewScenarios extends InShop {
  @Test
  default void aForwardIsStoredUnderTheUrlThatWasAskedFor() {
    String target = page(counting());
    String path =
        page(
            (request, response) -> {
              html(response, "Dropped by the forward");
              forwardTo(target).handle(request, response);
              html(response, "Too late");
            });

    cachedAs(path, "1");
    cachedAs(target, "2");
  }

  @Test
  default void twoForwardsInARowAreStored() {
    cachedAs(page(forwardTo(page("views", forwardTo(page("views", counting()))))), "1");
  }

  @Test
  default void anIncludeIsPartOfThePage() throws Exception {
    String footer = shop().jsp("WEB-INF", "<%@ page session='false' %>${header['X-Plan']}");
    String path =
        page(
            (request, response) -> {
              html(response, "Plan");
              request.getRequestDispatcher(footer).include(request, response);
            });

    guest().header("X-Plan", "gold").get(path).shows("Plan\n\ngold").wasStored();
    guest().header("X-Plan", "free").get(path).shows("Plan\n\nfree").wasStored();
    guest().header("X-Plan", "gold").get(path).shows("Plan\n\ngold").wasHit();
  }

  @Test
  default void aJspThatStartsASessionIsStoredWithoutItsCookie() throws Exception {
    var tea = new Product(11, 1, "Grüner Tee");
    String view = shop().jsp("WEB-INF", "<h1>${product.name}</h1>");
    String path =
        page(
            (request, response) -> {
              request.setAttribute("product", tea);
              forwardTo(view).handle(request, response);
            });
    Browser first = guest();

    first.get(path).shows("<h1>Grüner Tee</h1>").wasStored();
    assertThat(first.sessionId()).isNotNull();
    Reply hit = guest().get(path).shows("<h1>Grüner Tee</h1>").wasHit();
    assertThat(hit.lastingHeaders()).doesNotContainKeys("Set-Cookie", "Expires");
    first.get(path).wasHit();

    cache().invalidate(tea);
    first.get(path).wasStored();
    guest().get(path).wasHit();
  }

  @Test
  default void aJspLongerThanItsBufferIsStoredWithItsBlocksTagsAndLifetime() throws Exception {
    String text = "Grüße".repeat(4000);
    String path =
        shop().jsp("plain", text + "<cache:fragment ttl='1m' tags='menu'>Menu</cache:fragment>");
    cachedAs(path, text + "Menu");

    cache().invalidate("menu");
    cachedAs(path, text + "Menu");

    afterSeconds(61);
    cachedAs(path, text + "Menu");
  }

  @Test
  default void aJspWithAHoleIsNotStored() throws Exception {
    String hole = shop().jsp("WEB-INF", "<%! int renders; %><%= ++renders %>");
    String view =
        shop()
            .jsp(
                "WEB-INF",
                "<cache:fragment ttl='1h'>Cart <cache:hole page='" + hole + "'/></cache:fragment>");

    neverStored(page(forwardTo(view)), "the page has a hole").shows("Cart \n\n2");
  }

  @Test
  default void aBlockThatForwardsIsNotStored() throws Exception {
    String target = page("views", counting());
    String view =
        shop()
            .jsp(
                "plain",
                "<cache:fragment ttl='1h'><jsp:forward page='" + target + "'/></cache:fragment>");

    neverStored(view, "a block forwards the request").shows("2");
    Warnings.assertAtMostOne();
  }

  @Test
  default void aForwardWhoseBodyIsHeldElsewhereIsNotStored() {
    HttpServlet forwarding = Application.servlet(forwardTo(page("views", counting())));
    String path =
        page(
            (request, response) ->
                new Compression().doFilter(request, response, forwarding::service));

    guest().get(path).wasNotStored("a filter wraps the response of a forward");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20_000})
  default void aStaticFileIsStoredWhole(int repeats) throws Exception {
    String text = "Grüße".repeat(repeats);
    try (var application =
        new Application(
            container(),
            builder -> builder.set("dollhouse.pages", "*.html 1h"),
            (context, cache) -> {
              new DollhouseInitializer(cache).onStartup(Set.of(), context);
              context.addServlet("files", fileServlet()).addMapping("/");
            })) {
      Files.writeString(application.webRoot.resolve("about.html"), text);

      Reply miss = application.guest().get("/about.html").shows(text).wasStored();
      Reply hit = application.guest().get("/about.html").shows(text).wasHit();
      assertThat(hit.lastingHeaders()).isEqualTo(miss.lastingHeaders());
      application
          .guest()
          .header("Range", "bytes=0-1")
          .get("/about.html")
          .hasStatus(206)
          .shows("Gr");
      application.guest().get("/absent.html").hasStatus(404);
    }
  }
}
