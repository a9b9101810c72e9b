package dev.dollhouse.benchmarks.jsp;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.catalog.Product;
import dev.dollhouse.benchmarks.catalog.Sources;
import dev.dollhouse.benchmarks.catalog.Style;
import dev.dollhouse.benchmarks.contest.CaffeineCards;
import dev.dollhouse.benchmarks.contest.CardCounter;
import dev.dollhouse.benchmarks.contest.Filters;
import dev.dollhouse.benchmarks.contest.HandCache;
import dev.dollhouse.benchmarks.contest.Shop;
import dev.dollhouse.benchmarks.contest.Visitor;
import dev.dollhouse.benchmarks.servlet.BodyBuffer;
import dev.dollhouse.benchmarks.servlet.Container;
import dev.dollhouse.benchmarks.servlet.MemoryRequest;
import dev.dollhouse.benchmarks.servlet.MemoryResponse;
import dev.dollhouse.jsp.JspInitializer;
import dev.dollhouse.servlet.Caching;
import dev.dollhouse.servlet.DollhouseInitializer;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.springframework.context.MessageSource;
import org.springframework.web.servlet.support.JstlUtils;

/** Serves the page through Jasper. Only Dollhouse's contestants get its filters and EL resolver. */
public final class JspShop implements Shop {
  private static final String ONE_CARD = "/card.jsp";

  private final HandCache handCache;
  private final MessageSource messages = Sources.messages();
  private final JspContestant contestant;
  private final Style style;
  private final CardCounter counter;
  private final Container container;
  private final Filters filters;

  JspShop(JspContestant contestant, Catalog catalog) {
    this(contestant, catalog, "memory", new CaffeineCards());
  }

  private JspShop(JspContestant contestant, Catalog catalog, String store, HandCache handCache) {
    this.handCache = handCache;
    this.contestant = contestant;
    style = catalog.style();
    counter = new CardCounter(contestant, catalog.cards());
    String page = Markup.in(style, contestant.page);
    if (contestant.isDollhouse()) {
      ServletContainerInitializer settings =
          (classes, context) -> context.setInitParameter("dollhouse.store", store);
      container =
          new Container(page, List.of(settings, new DollhouseInitializer(), new JspInitializer()));
      filters = Filters.of(cache());
    } else {
      container = new Container(page, List.of());
      filters = Filters.NONE;
    }
    if (contestant == JspContestant.BY_HAND) {
      container.add(ONE_CARD, Markup.in(style, Markup.oneCard()));
    }
  }

  /** Returns a shop whose cached loop keeps its cards in this store. */
  public static JspShop loop(Catalog catalog, String store) {
    return new JspShop(JspContestant.LOOP, catalog, store, new CaffeineCards());
  }

  /** Returns a shop whose controller keeps the cards, and closes their cache with it. */
  public static JspShop byHand(Catalog catalog, HandCache cards) {
    return new JspShop(JspContestant.BY_HAND, catalog, "memory", cards);
  }

  public static JspShop uncached(Catalog catalog) {
    return new JspShop(JspContestant.UNCACHED, catalog);
  }

  /** Returns the shop's cache. Only Dollhouse's contestants have one. */
  public FragmentCache cache() {
    return Caching.cache(container.context());
  }

  /** Returns the catalogue's first page, rendered without any cache. */
  public static String uncachedPage(Catalog catalog) {
    try (Shop uncached = uncached(catalog)) {
      return uncached.newVisitor().request(catalog.page(0)).text();
    } catch (IOException | ServletException e) {
      throw new IllegalStateException("The uncached page did not render", e);
    }
  }

  @Override
  public Visitor newVisitor() {
    BodyBuffer body = new BodyBuffer();
    return (products, afterView) -> {
      FilterChain view =
          (request, response) -> {
            request.setAttribute("title", "Furniture");
            if (contestant == JspContestant.BY_HAND) {
              request.setAttribute("cards", handCache.cards(products, this::renderCard));
            } else {
              request.setAttribute("products", products);
            }
            render((HttpServletRequest) request, response);
            counter.afterView(request);
            afterView.accept(request);
          };
      filters
          .around(view)
          .doFilter(
              new MemoryRequest(container.context(), Container.PAGE),
              new MemoryResponse(body, counter::link));
      return body;
    };
  }

  @Override
  public long takeRenderedCards() {
    return counter.take();
  }

  @Override
  public void close() {
    container.close();
    handCache.close();
  }

  /**
   * Gives JSTL the locale and messages as Spring's {@code JstlView} does, if the cards use them.
   */
  private void render(HttpServletRequest request, ServletResponse response)
      throws IOException, ServletException {
    if (style == Style.TYPICAL) {
      JstlUtils.exposeLocalizationContext(request, messages);
    }
    container.jasper().service(request, response);
  }

  private String renderCard(Product product) {
    var request = new MemoryRequest(container.context(), ONE_CARD);
    request.setAttribute("p", product);
    var card = new BodyBuffer();
    try {
      render(request, new MemoryResponse(card, counter::link));
    } catch (IOException | ServletException e) {
      throw new IllegalStateException("A card did not render", e);
    }
    return card.text();
  }
}
