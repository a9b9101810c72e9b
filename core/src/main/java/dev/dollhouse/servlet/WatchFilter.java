package dev.dollhouse.servlet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.web.Dispatch;
import dev.dollhouse.internal.web.LazyViews;
import dev.dollhouse.internal.web.PageRender;
import dev.dollhouse.internal.web.Pages;
import dev.dollhouse.internal.web.ServletExchange;
import dev.dollhouse.internal.web.WatchedRequest;
import dev.dollhouse.internal.web.WatchedResponse;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The last filter of the chain, on every dispatch. It records what blocks read from the request,
 * and serves guest pages. {@link DollhouseInitializer} registers it.
 *
 * <p>It must come last for two reasons. A page's hit must not skip any filter. And a security
 * filter's wrapper answers {@code getRemoteUser} without asking the request that it wraps, so an
 * earlier filter would not see the call.
 */
public final class WatchFilter extends RequestStateFilter {
  /** Tells whether another filter may run after this one, so that a hit would skip it. */
  private final Predicate<FilterRegistration> mayFollow;

  private final LazyViews lazyViews = new LazyViews();
  private @Nullable Pages pages;

  /** Uses the web application's cache. */
  public WatchFilter() {
    this(null, filter -> true);
  }

  public WatchFilter(FragmentCache cache) {
    this(requireNonNull(cache), filter -> true);
  }

  WatchFilter(@Nullable FragmentCache cache, Predicate<FilterRegistration> mayFollow) {
    super(cache);
    this.mayFollow = mayFollow;
  }

  /**
   * Returns a filter that is to be mapped to the servlet name {@code *}. Such a mapping runs after
   * every mapping by URL, so a hit skips none of those filters and pages can be cached.
   *
   * @param comesEarlier given the name of another filter that is mapped by servlet name, tells
   *     whether that filter runs before this one
   */
  public static WatchFilter forAllServletsByName(
      FragmentCache cache, Predicate<String> comesEarlier) {
    return new WatchFilter(
        requireNonNull(cache),
        filter ->
            !filter.getServletNameMappings().isEmpty() && !comesEarlier.test(filter.getName()));
  }

  @Override
  public void init(FilterConfig config) {
    super.init(config);
    List<String> later =
        config.getServletContext().getFilterRegistrations().values().stream()
            .filter(
                filter ->
                    !requireNonNullElse(filter.getClassName(), "")
                        .startsWith(WatchFilter.class.getPackageName()))
            .filter(mayFollow)
            .map(FilterRegistration::getName)
            .toList();
    pages = new Pages(engine(), later);
  }

  @Override
  void filterWhileOff(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    DispatcherType type = request.getDispatcherType();
    LazyViews.hold(
        type,
        (same, held) -> lazyViews.run(type, chain, request, (HttpServletResponse) held),
        request,
        response);
  }

  @Override
  void filter(
      ServletExchange exchange,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain)
      throws IOException, ServletException {
    DispatcherType type = exchange.state.unwatched(request::getDispatcherType);
    // The holding wrapper goes beneath a guest page's wrapper. Above it, held text could reach the
    // page after the page had stopped filling in tokens.
    LazyViews.hold(
        type,
        (same, held) -> serve(exchange, type, request, (HttpServletResponse) held, chain),
        request,
        response);
  }

  private void serve(
      ServletExchange exchange,
      DispatcherType type,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain)
      throws IOException, ServletException {
    exchange.state.mute();
    // A filter that rewrites URLs forwards the request before any servlet has seen it.
    boolean startsPage =
        type == DispatcherType.REQUEST
            || (type == DispatcherType.FORWARD && !exchange.hasReachedServlet());
    PageSpec rule = pages != null && startsPage ? pages.ruleFor(exchange, request) : null;
    if (type != DispatcherType.INCLUDE) {
      exchange.reachesServlet();
    }
    exchange.state.unmute();
    if (pages != null && rule != null) {
      pages.serve(
          rule,
          exchange,
          request,
          response,
          (guest, page) ->
              watch(
                  exchange,
                  DispatcherType.REQUEST,
                  (HttpServletRequest) guest,
                  (HttpServletResponse) page,
                  chain));
    } else {
      watch(exchange, type, request, response, chain);
    }
  }

  private void watch(
      ServletExchange exchange,
      DispatcherType type,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain)
      throws IOException, ServletException {
    // An include cannot change the response, and may be handed one that writes into a block.
    boolean watched = response instanceof WatchedResponse || type == DispatcherType.INCLUDE;
    var dispatch =
        new Dispatch(
            request instanceof WatchedRequest own ? own : new WatchedRequest(request, exchange),
            watched ? response : new WatchedResponse(response, exchange));
    RenderRecorder reads = exchange.state.recording();
    boolean inBlock = reads != null && !reads.scope().keepsEffects();
    PageRender page = exchange.page;
    String path =
        reads == null && page == null
            ? null
            : exchange.state.unwatched(() -> pathOf(type, request));
    if (page != null && path != null) {
      page.dispatched(path);
    }
    if (reads != null && path != null && type == DispatcherType.INCLUDE) {
      reads.scope().includes(path, reads);
    } else if (reads != null && inBlock && type != DispatcherType.INCLUDE) {
      reads.refuse(
          new NotCached.SideEffect("it forwards the request", "Forward before the block."));
    }
    if (page != null && type == DispatcherType.FORWARD) {
      page.forwarding(requireNonNull(path), response, inBlock);
    }
    Dispatch outer = exchange.enter(dispatch);
    try (RequestState.Attachment outside =
        inBlock && type != DispatcherType.INCLUDE ? exchange.state.leaveBlocks() : () -> {}) {
      lazyViews.run(type, chain, dispatch.request(), dispatch.response());
      if (page != null && type == DispatcherType.FORWARD && !page.hasStartFilter()) {
        page.complete(true);
      }
    } finally {
      exchange.leave(outer);
    }
  }

  /** Returns the path that a dispatch leads to, or null for an include by a servlet's name. */
  private static @Nullable String pathOf(DispatcherType type, HttpServletRequest request) {
    if (type != DispatcherType.INCLUDE) {
      return request.getServletPath() + requireNonNullElse(request.getPathInfo(), "");
    }
    return request.getAttribute(RequestDispatcher.INCLUDE_SERVLET_PATH) instanceof String path
        ? path + requireNonNullElse(request.getAttribute(RequestDispatcher.INCLUDE_PATH_INFO), "")
        : null;
  }
}
