package dev.dollhouse.benchmarks.thymeleaf;

import static java.util.Objects.requireNonNull;

import ch.mfrey.thymeleaf.extras.cache.CacheManager;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.Product;
import dev.dollhouse.benchmarks.catalog.Sources;
import dev.dollhouse.benchmarks.contest.CaffeineCards;
import dev.dollhouse.benchmarks.contest.CardCounter;
import dev.dollhouse.benchmarks.contest.Filters;
import dev.dollhouse.benchmarks.contest.HandCache;
import dev.dollhouse.benchmarks.contest.Shop;
import dev.dollhouse.benchmarks.contest.Visitor;
import dev.dollhouse.benchmarks.servlet.BodyBuffer;
import dev.dollhouse.benchmarks.servlet.MemoryRequest;
import dev.dollhouse.benchmarks.servlet.MemoryResponse;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.templatemode.TemplateMode;
import org.thymeleaf.web.IWebExchange;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** Serves the page through a Thymeleaf engine of its own. */
public final class ThymeleafShop implements Shop {
  private static final JakartaServletWebApplication APPLICATION =
      JakartaServletWebApplication.buildApplication(MemoryRequest.CONTEXT);
  private static final Set<Long> CART = new HashSet<>(List.of(2L, 30L));
  private static final String TOKEN = "5f0c9a7e-41d3-4b86-9c2a-e7d018b36f54";

  private final ThymeleafContestant contestant;
  private final Language language;
  private final TemplateEngine engine;
  private final CardCounter counter;
  private final HandCache handCache;
  private final @Nullable FragmentCache cache;
  private final Filters filters;
  private final @Nullable PurgeStream purges;

  /** Opens a shop that keeps its cards in this process. */
  public ThymeleafShop(ThymeleafContestant contestant, Language language, Catalog catalog) {
    this(
        contestant,
        language,
        catalog,
        contestant.isDollhouse()
            ? FragmentCache.builder()
                .mode(contestant == ThymeleafContestant.DEV ? "dev" : "prod")
                .build()
            : null,
        new CaffeineCards());
  }

  /** Opens a shop with a cached loop. Closing it closes the cache. */
  public static Shop loop(Catalog catalog, FragmentCache cache) {
    return new ThymeleafShop(
        ThymeleafContestant.LOOP, Language.SPEL, catalog, cache, new CaffeineCards());
  }

  /** Opens a shop whose controller looks the cards up. Closing it closes the cache. */
  public static Shop byHand(Catalog catalog, HandCache cache) {
    return new ThymeleafShop(ThymeleafContestant.BY_HAND, Language.SPEL, catalog, null, cache);
  }

  private ThymeleafShop(
      ThymeleafContestant contestant,
      Language language,
      Catalog catalog,
      @Nullable FragmentCache cache,
      HandCache handCache) {
    this.cache = cache;
    this.handCache = handCache;
    this.contestant = contestant;
    this.language = language;
    engine = language.newEngine();
    counter = new CardCounter(contestant, catalog.cards());
    engine.setTemplateResolver(
        new NamedTemplates(
            Map.of(
                "catalog",
                Markup.in(catalog.style(), contestant.template),
                "card",
                Markup.in(catalog.style(), Sources.INDENT + Markup.card("")),
                "cached-card",
                Markup.in(
                    catalog.style(), Markup.card("th:fragment=\"card(p)\" cache:ttl=\"1d\"")))));
    if (cache != null) {
      filters = Filters.of(cache);
      engine.addDialect(new CacheDialect(cache));
    } else {
      filters = Filters.NONE;
    }
    purges =
        switch (contestant) {
          case TAG_PURGES -> PurgeStream.ofTags(requireNonNull(cache));
          case PATTERN_PURGES -> PurgeStream.ofPatterns(requireNonNull(cache));
          default -> null;
        };
    if (contestant == ThymeleafContestant.DIALECT) {
      emptyPeerCache();
      engine.addDialect(new ch.mfrey.thymeleaf.extras.cache.CacheDialect());
    }
  }

  @Override
  public Visitor newVisitor() {
    BodyBuffer body = new BodyBuffer();
    Map<String, Object> framework = language.frameworkVariables();
    return (products, afterView) -> {
      FilterChain view =
          (request, response) -> {
            engine.process(
                "catalog",
                model(exchange(request, response), framework, products),
                response.getWriter());
            counter.afterView(request);
            afterView.accept(request);
          };
      var visit = new MemoryRequest();
      if (contestant.uncached() == ThymeleafContestant.UNCACHED_TOKENS) {
        visit.setAttribute("csrfToken", TOKEN);
      }
      filters.around(view).doFilter(visit, new MemoryResponse(body, counter::link));
      return body;
    };
  }

  @Override
  public long takeRenderedCards() {
    return counter.take();
  }

  @Override
  public void close() {
    if (purges != null) {
      purges.close();
    }
    handCache.close();
    if (cache != null) {
      cache.close();
    }
  }

  private WebContext model(
      IWebExchange exchange, Map<String, Object> framework, List<Product> products) {
    WebContext model = new WebContext(exchange, Locale.US, framework);
    model.setVariable("title", "Furniture");
    model.setVariable("cart", CART);
    switch (contestant) {
      case BY_HAND -> model.setVariable("cards", cards(exchange, framework, products));
      case BY_HAND_CART ->
          model.setVariable("cards", byId(products, cards(exchange, framework, products)));
      default -> model.setVariable("products", products);
    }
    return model;
  }

  private List<String> cards(
      IWebExchange exchange, Map<String, Object> framework, List<Product> products) {
    return handCache.cards(
        products,
        product -> {
          WebContext model = new WebContext(exchange, Locale.US, framework);
          model.setVariable("p", product);
          String card = engine.process("card", model);
          return contestant == ThymeleafContestant.BY_HAND_CART
              ? card.replace("</article>", "")
              : card;
        });
  }

  private static List<Map.Entry<Long, String>> byId(List<Product> products, List<String> cards) {
    List<Map.Entry<Long, String>> entries = new ArrayList<>(cards.size());
    for (int i = 0; i < cards.size(); i++) {
      entries.add(new SimpleEntry<>(products.get(i).getId(), cards.get(i)));
    }
    return entries;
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
