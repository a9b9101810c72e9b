package dev.dollhouse.servlet;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.dev.page.DevPage;
import dev.dollhouse.internal.web.DeferringResponse;
import dev.dollhouse.internal.web.LazyViews;
import dev.dollhouse.internal.web.PageRender;
import dev.dollhouse.internal.web.ReadTrackingRequest;
import dev.dollhouse.internal.web.ServletExchange;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The first filter of the chain. {@link DollhouseInitializer} registers it. It has these jobs:
 *
 * <ul>
 *   <li>It notes the purge log's position before any code can load data.
 *   <li>It notes which headers, cookies and session attributes the other filters read.
 *   <li>It sends a guest page's body once the other filters have returned.
 *   <li>In dev mode, it serves the report.
 * </ul>
 */
public final class StartFilter extends RequestStateFilter {
  private final boolean givenCache;
  private @Nullable DevPage devPage;

  /** Uses the web application's cache. */
  public StartFilter() {
    super(null);
    this.givenCache = false;
  }

  public StartFilter(FragmentCache cache) {
    super(requireNonNull(cache));
    this.givenCache = true;
    this.devPage = DevPage.of(cache);
  }

  @Override
  public void init(FilterConfig config) {
    super.init(config);
    if (!givenCache) {
      devPage = DevPage.of(Caching.cache(config.getServletContext()));
    }
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (devPage == null || !devPage.serve(request, response)) {
      LazyViews.startDispatch(request, response);
      super.doFilter(request, response, chain);
    }
  }

  @Override
  void filter(
      ServletExchange exchange,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain)
      throws IOException, ServletException {
    if (exchange.isWatched()) {
      withinServlet(exchange, request, response, chain);
      return;
    }
    var tracked = new ReadTrackingRequest(request, exchange);
    boolean hasPages = !engine().settings().pages().isEmpty();
    HttpServletResponse marked = hasPages ? exchange.wrapForCdn(response) : response;
    boolean mayBePage = hasPages && exchange.isCacheable();
    DeferringResponse outer = mayBePage ? DeferringResponse.in(response) : null;
    if (mayBePage && outer == null) {
      var deferring = new DeferringResponse(marked);
      try {
        chain.doFilter(tracked, deferring);
      } catch (IOException | ServletException | RuntimeException error) {
        if (deferring.isCommitted()) {
          // Without the cache, the page would have been sent before the filter failed.
          deferring.finish();
        }
        throw error;
      }
      deferring.finish();
      return;
    } else if (outer != null && request.getDispatcherType() == DispatcherType.FORWARD) {
      outer.drop();
    }
    chain.doFilter(tracked, marked);
  }

  /**
   * Runs a dispatch that a servlet has started. After a forward it completes the guest page, now
   * that the forward's own filters have returned.
   */
  private static void withinServlet(
      ServletExchange exchange,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain)
      throws IOException, ServletException {
    PageRender page = exchange.page;
    boolean endsPage =
        page != null
            && exchange.state.unwatched(request::getDispatcherType) == DispatcherType.FORWARD;
    chain.doFilter(request, response);
    if (page != null && endsPage) {
      page.complete(true);
    }
  }
}
