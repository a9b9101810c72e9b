package dev.dollhouse.benchmarks.jsp;

import dev.dollhouse.benchmarks.catalog.Catalog;
import dev.dollhouse.benchmarks.contest.Filters;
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
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Serves the page through Jasper. Only Dollhouse's contestants get its filters and EL resolver. */
public final class JspShop implements Shop {
  private static final Pattern CARD = Pattern.compile("<article.*?</article>", Pattern.DOTALL);

  private final LongAdder renderedCards = new LongAdder();
  private final Container container;
  private final Filters filters;

  JspShop(JspContestant contestant, Catalog catalog) {
    if (contestant.isDollhouse()) {
      container =
          new Container(contestant.page, List.of(new DollhouseInitializer(), new JspInitializer()));
      filters = Filters.of(Caching.cache(container.context()));
    } else {
      container = new Container(contestant.page, List.of());
      filters = Filters.NONE;
    }
    if (contestant == JspContestant.FLOOR) {
      container.context().setAttribute(FloorTag.CARDS, readyCards(catalog));
    }
  }

  /** Returns the catalogue's first page, rendered without any cache. */
  public static String uncachedPage(Catalog catalog) {
    try (Shop uncached = new JspShop(JspContestant.UNCACHED, catalog)) {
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
            request.setAttribute("products", products);
            container.jasper().service(request, response);
            afterView.accept(request);
          };
      filters
          .around(view)
          .doFilter(
              new MemoryRequest(container.context(), Container.PAGE),
              new MemoryResponse(body, this::countCard));
      return body;
    };
  }

  @Override
  public long takeRenderedCards() {
    return renderedCards.sumThenReset();
  }

  @Override
  public void close() {
    container.close();
  }

  /** Counts without asking any cache: a card that is really rendered has one {@code c:url}. */
  private void countCard(String link) {
    if (link.startsWith("/products/")) {
      renderedCards.increment();
    }
  }

  private static String[] readyCards(Catalog catalog) {
    String page = uncachedPage(catalog);
    return CARD.matcher(page).results().map(MatchResult::group).toArray(String[]::new);
  }
}
