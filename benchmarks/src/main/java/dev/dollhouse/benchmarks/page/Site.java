package dev.dollhouse.benchmarks.page;

import dev.dollhouse.benchmarks.catalog.Alphabet;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.ModelKind;
import dev.dollhouse.benchmarks.catalog.Style;
import dev.dollhouse.benchmarks.jsp.JspContestant;
import dev.dollhouse.benchmarks.jsp.JspShop;
import dev.dollhouse.benchmarks.servlet.Container;
import dev.dollhouse.jsp.JspInitializer;
import dev.dollhouse.servlet.DollhouseInitializer;
import jakarta.servlet.Filter;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An application on a loopback port, in which one contestant caches the catalogue. */
final class Site implements AutoCloseable {
  static final String CACHED = "/catalog";

  /** The same page as {@link #CACHED}, under no rule and with no blocks. */
  static final String UNCACHED = "/search";

  /** The catalogue with a CSRF form before {@link #END_OF_HEADER}, or each {@link #END_OF_CARD}. */
  static final String ONE_FORM = "/form";

  static final String FORM_IN_EACH_CARD = "/forms";
  static final String END_OF_HEADER = "</header>";
  static final String END_OF_CARD = "</article>";

  static final String CARDS = "100";
  static final String TINY = "/health";
  static final String TINY_TEXT = "OK";

  final PageContestant contestant;
  final CsrfFilter csrf = new CsrfFilter();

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
    initializers.add(servlet(ONE_FORM, controller));
    initializers.add(servlet(FORM_IN_EACH_CARD, controller));
    initializers.add(onForms("csrf", csrf));
    if (contestant == PageContestant.CONTAINER_GZIP) {
      initializers.add(
          onForms(
              "without-gzip",
              (request, response, chain) ->
                  chain.doFilter(new WithoutGzip((HttpServletRequest) request), response)));
    }
    String jsp = JspContestant.UNCACHED.page;
    container = new Container(jsp, initializers);
    container.add(ONE_FORM + ".jsp", jsp.replace(END_OF_HEADER, CsrfFilter.FORM + END_OF_HEADER));
    container.add(
        FORM_IN_EACH_CARD + ".jsp", jsp.replace(END_OF_CARD, CsrfFilter.FORM + END_OF_CARD));
    if (contestant == PageContestant.OSCACHE || contestant == PageContestant.EHCACHE) {
      // Otherwise the reply ends while they still hold the body.
      container.closeWrappersAfterForward();
    }
    address =
        container.listen(
            contestant == PageContestant.OSCACHE || contestant == PageContestant.CONTAINER_GZIP);
  }

  /** Returns beans on bare cards, beside which the cost of a filter shows more than on others. */
  static Catalog catalog(int cards) {
    return new Catalog(cards, 560, Alphabet.ASCII, ModelKind.BEAN, Style.BARE);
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
      case DOLLHOUSE, CONTAINER_GZIP ->
          List.of(
              (classes, context) -> context.setInitParameter("dollhouse.pages", rules("1h")),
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
          context.setInitParameter("dollhouse.pages", rules("1h cdn"));
          settings.forEach(context::setInitParameter);
          new DollhouseInitializer().onStartup(setups, context);
        },
        new JspInitializer());
  }

  private static String rules(String options) {
    return Stream.of(CACHED, ONE_FORM, FORM_IN_EACH_CARD)
        .map(path -> path + " " + options)
        .collect(Collectors.joining(", "));
  }

  private static ServletContainerInitializer onForms(String name, Filter filter) {
    return (classes, context) ->
        context
            .addFilter(name, filter)
            .addMappingForUrlPatterns(null, true, ONE_FORM, FORM_IN_EACH_CARD);
  }

  private static ServletContainerInitializer filter(String className) {
    return (classes, context) ->
        context.addFilter("pages", className).addMappingForUrlPatterns(null, true, CACHED);
  }

  private static ServletContainerInitializer servlet(String path, Servlet servlet) {
    return (classes, context) -> context.addServlet(path, servlet).addMapping(path);
  }
}
