package dev.dollhouse.benchmarks.page;

import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.jsp.JspContestant;
import dev.dollhouse.benchmarks.jsp.JspShop;
import dev.dollhouse.benchmarks.servlet.Container;
import dev.dollhouse.jsp.JspInitializer;
import dev.dollhouse.servlet.DollhouseInitializer;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletContainerInitializer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An application on a loopback port, in which one contestant caches one of three paths. */
final class Site implements AutoCloseable {
  static final String CACHED = "/catalog";

  /** The same page as {@link #CACHED}, under no rule and with no blocks. */
  static final String UNCACHED = "/search";

  static final String TINY = "/health";
  static final String TINY_TEXT = "OK";

  final PageContestant contestant;

  /** The text that the catalogue page must have. */
  final String page;

  private final CatalogServlet controller;
  private final Container container;
  private final InetSocketAddress address;

  Site(PageContestant contestant, Catalog catalog) throws IOException {
    this(contestant, catalog, cache(contestant));
  }

  Site(PageContestant contestant, Catalog catalog, List<ServletContainerInitializer> cache)
      throws IOException {
    this.contestant = contestant;
    page = JspShop.uncachedPage(catalog);
    controller = new CatalogServlet(catalog.page(0));
    List<ServletContainerInitializer> initializers = new ArrayList<>(cache);
    initializers.add(
        servlet(CACHED, contestant == PageContestant.FLOOR ? new ReadyServlet(page) : controller));
    initializers.add(servlet(UNCACHED, controller));
    initializers.add(servlet(TINY, new ReadyServlet(TINY_TEXT)));
    container = new Container(JspContestant.UNCACHED.page, initializers);
    if (contestant == PageContestant.OSCACHE || contestant == PageContestant.EHCACHE) {
      // Otherwise the reply ends while they still hold the body.
      container.closeWrappersAfterForward();
    }
    address = container.listen(contestant == PageContestant.OSCACHE);
  }

  int port() {
    return address.getPort();
  }

  Connection connect() throws IOException {
    return new Connection(address);
  }

  /** Returns how often the catalogue's controller ran since the last call. */
  long takeRenders() {
    return controller.takeRenders();
  }

  @Override
  public void close() {
    container.close();
  }

  private static List<ServletContainerInitializer> cache(PageContestant contestant) {
    return switch (contestant) {
      case DOLLHOUSE ->
          List.of(
              (classes, context) -> context.setInitParameter("dollhouse.pages", CACHED + " 1h"),
              new DollhouseInitializer(),
              new JspInitializer());
      case FOR_CDN -> forCdn(Map.of(), Set.of(UnusedCdn.class));
      case FLOOR -> List.of();
      case OSCACHE -> List.of(filter("com.opensymphony.oscache.web.filter.CacheFilter"));
      case EHCACHE ->
          List.of(
              filter("net.sf.ehcache.constructs.web.filter.SimplePageCachingFilter"),
              (classes, context) ->
                  context.addListener("net.sf.ehcache.constructs.web.ShutdownListener"));
    };
  }

  /** Returns what sets Dollhouse up with {@code cdn} on its rule. */
  static List<ServletContainerInitializer> forCdn(
      Map<String, String> settings, Set<Class<?>> setups) {
    return List.of(
        (classes, context) -> {
          context.setInitParameter("dollhouse.pages", CACHED + " 1h cdn");
          settings.forEach(context::setInitParameter);
          new DollhouseInitializer().onStartup(setups, context);
        },
        new JspInitializer());
  }

  private static ServletContainerInitializer filter(String className) {
    return (classes, context) ->
        context.addFilter("pages", className).addMappingForUrlPatterns(null, true, CACHED);
  }

  private static ServletContainerInitializer servlet(String path, Servlet servlet) {
    return (classes, context) -> context.addServlet(path, servlet).addMapping(path);
  }
}
