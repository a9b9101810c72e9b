package dev.dollhouse.servlet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.web.Dispatch;
import dev.dollhouse.internal.web.PageRender;
import dev.dollhouse.internal.web.Pages;
import dev.dollhouse.internal.web.ServletExchange;
import dev.dollhouse.internal.web.WatchedRequest;
import dev.dollhouse.internal.web.WatchedResponse;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The last filter, on every dispatch. It reports what blocks read from the request, and answers
 * guests with whole pages. It has to come last because security filters answer {@code
 * getRemoteUser} without asking the request that they wrap, and because a hit must not skip any
 * filter. {@link DollhouseInitializer} registers it.
 */
public final class WatchFilter extends RequestStateFilter {
  /** The filters that are known to be mapped before this one, or null if it was mapped by hand. */
  private final @Nullable Set<String> earlier;

  private @Nullable Pages pages;

  /** Uses the web application's cache. */
  public WatchFilter() {
    super(null);
    this.earlier = null;
  }

  public WatchFilter(FragmentCache cache) {
    super(requireNonNull(cache));
    this.earlier = null;
  }

  /** For a mapping to all servlets by name, which runs after every mapping by URL. */
  WatchFilter(@Nullable FragmentCache cache, Set<String> earlier) {
    super(cache);
    this.earlier = earlier;
  }

  /** Returns the filter for a mapping to the servlet name {@code *}, which lets it cache pages. */
  public static WatchFilter forAllServletsByName(FragmentCache cache) {
    return new WatchFilter(requireNonNull(cache), Set.of());
  }

  @Override
  public void init(FilterConfig config) {
    super.init(config);
    List<String> later = new ArrayList<>();
    config
        .getServletContext()
        .getFilterRegistrations()
        .forEach(
            (name, filter) -> {
              boolean ours =
                  requireNonNullElse(filter.getClassName(), "")
                      .startsWith(WatchFilter.class.getPackageName());
              if (!ours
                  && (earlier == null
                      || (!earlier.contains(name) && !filter.getServletNameMappings().isEmpty()))) {
                later.add(name);
              }
            });
    pages = new Pages(engine(), later);
  }

  @Override
  void filter(
      ServletExchange exchange,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain)
      throws IOException, ServletException {
    exchange.state.mute();
    DispatcherType type = request.getDispatcherType();
    PageSpec rule = pages != null && type == DispatcherType.REQUEST ? pages.ruleFor(request) : null;
    exchange.state.unmute();
    if (pages != null && rule != null) {
      pages.serve(
          rule,
          exchange,
          request,
          response,
          (guest, page) ->
              watch(exchange, type, (HttpServletRequest) guest, (HttpServletResponse) page, chain));
    } else {
      watch(exchange, type, request, response, chain);
    }
  }

  private static void watch(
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
    if (reads != null && type == DispatcherType.INCLUDE) {
      included(reads, request);
    } else if (reads != null && inBlock) {
      reads.refuse(
          new NotCached.SideEffect("it forwards the request", "Forward before the block."));
    }
    PageRender page = type == DispatcherType.FORWARD ? exchange.page : null;
    if (page != null) {
      page.forwarding(response, inBlock);
    }
    Dispatch outer = exchange.enter(dispatch);
    try (RequestState.Attachment outside =
        inBlock && type != DispatcherType.INCLUDE ? exchange.state.leaveBlocks() : () -> {}) {
      chain.doFilter(dispatch.request(), dispatch.response());
      if (page != null) {
        page.complete();
      }
    } finally {
      exchange.leave(outer);
    }
  }

  private static void included(RenderRecorder reads, HttpServletRequest request) {
    if (request.getAttribute(RequestDispatcher.INCLUDE_SERVLET_PATH) instanceof String path) {
      reads
          .scope()
          .includes(
              path
                  + requireNonNullElse(
                      request.getAttribute(RequestDispatcher.INCLUDE_PATH_INFO), ""),
              reads);
    }
  }
}
