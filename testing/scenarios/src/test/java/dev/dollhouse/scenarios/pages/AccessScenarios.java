package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.counting;
import static dev.dollhouse.scenarios.pages.Handler.hello;
import static dev.dollhouse.scenarios.pages.Handler.html;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.servlet.DollhouseInitializer;
import dev.dollhouse.servlet.StartFilter;
import dev.dollhouse.servlet.WatchFilter;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A hit admits nobody whom a render would not. */
interface AccessScenarios extends InShop {
  /** Takes the client's address from a header, as an application behind a proxy does. */
  private static Filter behindProxy() {
    return (request, response, chain) ->
        chain.doFilter(
            new HttpServletRequestWrapper((HttpServletRequest) request) {
              @Override
              public String getRemoteAddr() {
                return getHeader("X-Client");
              }
            },
            response);
  }

  private void admitsOnlyTheOffice(String path) {
    guest().header("X-Client", "192.0.2.1").get(path).shows("Hello").wasStored();

    assertThat(guest().header("X-Client", "192.0.2.2").get(path).hasStatus(403).text())
        .doesNotContain("Hello");
    guest().header("X-Client", "192.0.2.1").get(path).shows("Hello").wasHit();
  }

  @Test
  default void aFilterMappedLaterStillTurnsOthersAway() {
    String path = page(hello());
    shop().earlyFilters.put(path, behindProxy());
    around(
        path,
        (request, response, chain) -> {
          if (request.getRemoteAddr().equals("192.0.2.1")) {
            chain.doFilter(request, response);
          } else {
            ((HttpServletResponse) response).sendError(403);
          }
        });

    admitsOnlyTheOffice(path);
  }

  @Test
  default void aCheckInsideTheServletStillTurnsOthersAway() {
    String path =
        page(
            (request, response) -> {
              if (request.getRemoteAddr().equals("192.0.2.1")) {
                html(response, "Hello");
              } else {
                response.sendError(403);
              }
            });
    around(path, behindProxy());

    admitsOnlyTheOffice(path);
  }

  private Application withAudit(Application.Setup setup) throws Exception {
    return new Application(
        container(),
        builder -> builder.set("dollhouse.pages", "/* 1h"),
        (context, cache) -> {
          context.addServlet("pages", Application.servlet(counting())).addMapping("/");
          setup.install(context, cache);
        });
  }

  private static Filter audit() {
    return (request, response, chain) -> {
      ((HttpServletResponse) response).addHeader("Audited", "yes");
      chain.doFilter(request, response);
    };
  }

  private static void assertPagesAreOff(Application application) {
    application.guest().get("/a").shows("1");
    Reply second =
        application.guest().get("/a").shows("2").wasBypassed("a filter may come after Dollhouse");

    assertThat(second.header("Audited")).isEqualTo("yes");
    Warnings.assertOne("Pages are not cached", "audit");
  }

  @Test
  default void aFilterMappedEarlierByServletNameRunsOnAHit() throws Exception {
    try (Application application =
        withAudit(
            (context, cache) -> {
              context.addFilter("audit", audit()).addMappingForServletNames(null, true, "pages");
              new DollhouseInitializer(cache).onStartup(Set.of(), context);
            })) {
      application.guest().get("/a").shows("1").wasStored();

      assertThat(application.guest().get("/a").shows("1").wasHit().header("Audited"))
          .isEqualTo("yes");
    }
  }

  @ParameterizedTest
  @CsvSource({"false, pages", "true, pages", "false, *", "true, *"})
  default void aFilterMappedLaterByServletNameRunsOnAHit(boolean matchAfter, String servlet)
      throws Exception {
    try (Application application =
        withAudit(
            (context, cache) -> {
              new DollhouseInitializer(cache).onStartup(Set.of(), context);
              context
                  .addFilter("audit", audit())
                  .addMappingForServletNames(null, matchAfter, servlet);
            })) {
      application.guest().get("/a").shows("1").wasStored();
      assertThat(application.guest().get("/a").shows("1").wasHit().header("Audited"))
          .isEqualTo("yes");
    }
  }

  @Test
  default void mappingByHandBesideOtherFiltersTurnsPagesOff() throws Exception {
    try (Application application =
        withAudit(
            (context, cache) -> {
              context
                  .addFilter("start", new StartFilter(cache))
                  .addMappingForUrlPatterns(null, true, "/*");
              context
                  .addFilter("watch", new WatchFilter(cache))
                  .addMappingForUrlPatterns(null, true, "/*");
              context.addFilter("audit", audit()).addMappingForUrlPatterns(null, true, "/*");
            })) {
      assertPagesAreOff(application);
    }
  }
}
