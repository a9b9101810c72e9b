package dev.dollhouse.scenarios.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.report.Finding;
import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Routes;
import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a filter decides without the view seeing it: the tenant, the user's origin, and links. */
abstract class ContextSuite extends SharedSite {
  private static final Controller NOTES =
      request -> Map.of("text", "of " + ShopFilter.TENANT.get());

  /** Returns a new instance on each call. */
  abstract Views adapter();

  /** Returns what a template starts with. */
  abstract String head();

  /** Returns markup that writes a link to a path within the application. */
  abstract String link(String path);

  /** Returns markup that writes the variable {@code text}. */
  abstract String text();

  @Override
  protected final Views views() {
    return new Filtered(adapter());
  }

  @Override
  protected void configure(FragmentCache.Builder builder) {
    builder.set("dollhouse.pages", "/pages/whole/* 1h");
  }

  @ParameterizedTest
  @ValueSource(strings = {"block", "whole"})
  void imagesGoToTheHostThatEachVisitorsHeaderChose(String folder) throws IOException {
    String view = view(folder, block("", link("/logo.png") + " " + link("/cart")));

    Supplier<List<Page>> visits =
        () ->
            List.of(
                rewritten("//eu.test", ".png")
                    .get(view)
                    .shows("//eu.test/shop/logo.png /shop/cart"),
                rewritten("//us.test", ".png")
                    .get(view)
                    .shows("//us.test/shop/logo.png /shop/cart"),
                guest().get(view).shows("/shop/logo.png /shop/cart"));

    visits.get().forEach(Page::wasMiss);
    visits.get().forEach(Page::wasHit);
  }

  @ParameterizedTest
  @ValueSource(strings = {"block", "whole"})
  void aRuleForOneLinkAloneHoldsInEveryBlockAroundIt(String folder) throws IOException {
    String view = view(folder, block("", "Get " + block("", link("/manual.epub"))));

    for (String host : List.of("//eu.test", "//us.test", "//eu.test")) {
      String expected = "Get " + host + "/shop/manual.epub";
      rewritten(host, ".epub").get(view).shows(expected);
      rewritten(host, ".epub").get(view).shows(expected).wasHit();
    }
    guest().get(view).shows("Get /shop/manual.epub");
  }

  @ParameterizedTest
  @ValueSource(strings = {"block", "whole"})
  void aPrefixForEveryoneGetsHits(String folder) throws IOException {
    String view = view(folder, block("", link("/cart")));

    guest().header("X-Host", "/en").get(view).shows("/en/shop/cart").wasMiss();
    guest().header("X-Host", "/en").get(view).shows("/en/shop/cart").wasHit();
  }

  @Test
  void aSessionIdBehindAPrefixReachesNobodyElse() throws IOException {
    String view = view("block", block("", link("/cart")));
    Controller startsSession = request -> Map.of("session", request.getSession().isNew());

    for (Visitor visitor : List.of(guest(), guest())) {
      String html = visitor.header("X-Host", "/shop").get(view, startsSession).html();
      assertThat(html).isEqualTo("/shop/shop/cart;jsessionid=" + visitor.sessionId());
    }
  }

  @Test
  void usersOfOneNameInTwoTenantsAreTwoUsers() throws IOException {
    assertTwoUsers(
        () -> user("admin").header("X-Tenant", "acme"),
        () -> user("admin").header("X-Tenant", "globex"));
  }

  @Test
  void usersWithOneSubjectFromTwoIssuersAreTwoUsers() throws IOException {
    assertTwoUsers(
        () -> guest().header("X-Issuer", "https://north.test"),
        () -> guest().header("X-Issuer", "https://south.test"));
  }

  private void assertTwoUsers(Supplier<Visitor> first, Supplier<Visitor> second)
      throws IOException {
    String view = view("block", block("vary=\"user\" ignore=\"text\"", text()));

    first.get().get(view, Map.of("text", "first")).shows("first");
    second.get().get(view, Map.of("text", "second")).shows("second");
    first.get().get(view).shows("first").wasHit();
  }

  @Test
  void aPageIsKeptApartByTheThreadLocalsThatFiltersSet() throws IOException {
    String view = view("whole", text());

    for (String tenant : List.of("acme", "globex")) {
      guest().header("X-Tenant", tenant).get(view, NOTES).shows("of " + tenant);
    }
    guest().header("X-Tenant", "acme").get(view).shows("of acme").wasHit();
  }

  @Test
  void aFindingNamesAThreadLocalThatMultipliesKeys() throws Exception {
    try (Site site = deploy(Site.Filters.REGISTERED, builder -> configure(builder.mode("dev")))) {
      String view = view(site, "whole", text());
      for (int i = 0; i < 30; i++) {
        traced(site, i).get(view, NOTES).shows("of acme");
      }

      assertThat(site.cache().report().findings())
          .filteredOn(finding -> finding.id().equals("never-reused"))
          .singleElement()
          .extracting(Finding::toString)
          .asString()
          .contains(
              "page /pages/whole/*", "ShopFilter.REQUEST_ID", "dollhouse.shared-thread-locals");
      Warnings.assertOne("ShopFilter.REQUEST_ID");
    }
  }

  @Test
  void theSettingThatItNamesBringsTheHitsBack() throws Exception {
    try (Site site =
        deploy(
            Site.Filters.REGISTERED,
            builder -> configure(builder.sharedThreadLocals("ShopFilter.REQUEST_ID")))) {
      String view = view(site, "whole", text());

      traced(site, 1).get(view, NOTES).shows("of acme");
      traced(site, 2).get(view).shows("of acme").wasHit();
    }
  }

  private static Visitor traced(Site site, int request) {
    return site.guest().header("X-Tenant", "acme").header("X-Request-Id", "r" + request);
  }

  private Visitor rewritten(String host, String ending) {
    return guest().header("X-Host", host).header("X-Ending", ending);
  }

  private static String block(String options, String body) {
    return "<cache:fragment ttl=\"1h\" " + options + ">" + body + "</cache:fragment>";
  }

  final String view(String folder, String source) throws IOException {
    return view(site(), folder, source);
  }

  /** Writes a view. Those in the folder {@code whole} are guest pages. */
  private String view(Site site, String folder, String source) throws IOException {
    String view = folder + "/v" + UUID.randomUUID().toString().replaceAll("[\\d-]", "x");
    site.write(view + adapter().suffix(), head() + source);
    return view;
  }

  private record Filtered(Views views) implements Views {
    @Override
    public String folder() {
      return views.folder();
    }

    @Override
    public String suffix() {
      return views.suffix();
    }

    @Override
    public void install(ServletContext context, Path webRoot, Routes routes)
        throws ServletException {
      context.addFilter("shop", new ShopFilter()).addMappingForUrlPatterns(null, true, "/*");
      views.install(context, webRoot, routes);
    }

    @Override
    public void reload(Path template) throws IOException {
      views.reload(template);
    }

    @Override
    public void close() {
      views.close();
    }
  }
}
