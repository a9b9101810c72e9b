package dev.dollhouse.benchmarks.thymeleaf;

import ch.mfrey.thymeleaf.extras.cache.CacheManager;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.Product;
import dev.dollhouse.benchmarks.servlet.MemoryRequest;
import dev.dollhouse.benchmarks.servlet.MemoryResponse;
import dev.dollhouse.servlet.StartFilter;
import dev.dollhouse.servlet.WatchFilter;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.templatemode.TemplateMode;
import org.thymeleaf.web.IWebExchange;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** An application that serves the catalogue page in one contestant's way, on default settings. */
final class Shop implements AutoCloseable {
  private static final JakartaServletWebApplication APPLICATION =
      JakartaServletWebApplication.buildApplication(MemoryRequest.CONTEXT);

  private final Contestant contestant;
  private final TemplateEngine engine;
  private final CardCounter counter = new CardCounter();
  private final HandCache handCache = new HandCache();
  private final @Nullable FragmentCache cache;
  private final List<Filter> innermostFirst;

  Shop(Contestant contestant, Language language, Catalog catalog) {
    this.contestant = contestant;
    engine = language.newEngine();
    engine.setLinkBuilder(counter);
    engine.setTemplateResolver(
        new NamedTemplates(
            Map.of("catalog", contestant.template, "card", Markup.INDENT + Markup.card(""))));
    if (contestant.isDollhouse()) {
      cache = FragmentCache.builder().build();
      innermostFirst = List.of(new WatchFilter(cache), new StartFilter(cache));
      engine.addDialect(new CacheDialect(cache));
    } else {
      cache = null;
      innermostFirst = List.of();
    }
    if (contestant == Contestant.DIALECT || contestant == Contestant.DIALECT_OUTER) {
      emptyPeerCache();
      engine.addDialect(new ch.mfrey.thymeleaf.extras.cache.CacheDialect());
    } else if (contestant == Contestant.FLOOR) {
      engine.addDialect(new FloorDialect(readyCards(language, catalog)));
    }
  }

  /** Serves a new request into the visitor's buffer. */
  void serve(Visitor visitor, List<Product> products) throws IOException, ServletException {
    serve(visitor, products, request -> {});
  }

  /** Also shows the request to {@code afterView}, while it is still inside the filters. */
  void serve(Visitor visitor, List<Product> products, Consumer<ServletRequest> afterView)
      throws IOException, ServletException {
    FilterChain chain =
        (request, response) -> {
          engine.process(
              "catalog",
              model(exchange(request, response), visitor, products),
              response.getWriter());
          afterView.accept(request);
        };
    for (Filter filter : innermostFirst) {
      FilterChain next = chain;
      chain = (request, response) -> filter.doFilter(request, response, next);
    }
    chain.doFilter(new MemoryRequest(), new MemoryResponse(visitor.body()));
  }

  /** Returns how many cards were rendered, and not taken from a cache, since the last call. */
  long takeRenderedCards() {
    return counter.countAndReset();
  }

  @Override
  public void close() {
    if (cache != null) {
      cache.close();
    }
  }

  private WebContext model(IWebExchange exchange, Visitor visitor, List<Product> products) {
    WebContext model = new WebContext(exchange, Locale.US, visitor.plumbing());
    model.setVariable("title", "Furniture");
    switch (contestant) {
      case BY_HAND -> model.setVariable("cards", cards(exchange, visitor, products));
      case BY_HAND_JOINED ->
          model.setVariable("cards", String.join("", cards(exchange, visitor, products)));
      default -> model.setVariable("products", products);
    }
    return model;
  }

  private List<String> cards(IWebExchange exchange, Visitor visitor, List<Product> products) {
    return handCache.cards(
        products,
        product -> {
          WebContext model = new WebContext(exchange, Locale.US, visitor.plumbing());
          model.setVariable("p", product);
          return engine.process("card", model);
        });
  }

  private static List<String> readyCards(Language language, Catalog catalog) {
    Visitor visitor = new Visitor(language);
    IWebExchange exchange = exchange(new MemoryRequest(), new MemoryResponse(visitor.body()));
    try (Shop shop = new Shop(Contestant.BY_HAND, language, catalog)) {
      return shop.cards(exchange, visitor, catalog.page(0)).stream().map(String::strip).toList();
    }
  }

  private static IWebExchange exchange(ServletRequest request, ServletResponse response) {
    return APPLICATION.buildExchange((HttpServletRequest) request, (HttpServletResponse) response);
  }

  /** The peer has one cache for the whole JVM, which only exists after a first call by name. */
  private static void emptyPeerCache() {
    CacheManager.INSTANCE.evict("catalog", TemplateMode.HTML, Locale.US);
    CacheManager.INSTANCE.evictByStartsWith("");
  }
}
