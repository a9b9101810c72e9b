package dev.dollhouse.servlet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.engine.Reads;
import dev.dollhouse.engine.Visit;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/**
 * The last filter, on every dispatch. It reports what blocks read from the request, and has to come
 * last because security filters answer {@code getRemoteUser} without asking the request that they
 * wrap. {@link DollhouseInitializer} registers it.
 */
public final class WatchFilter extends VisitFilter {
  /** Uses the web application's cache. */
  public WatchFilter() {
    super(null);
  }

  public WatchFilter(FragmentCache cache) {
    super(requireNonNull(cache));
  }

  @Override
  void filter(
      Exchange exchange,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain)
      throws IOException, ServletException {
    // An include cannot change the response, and may be handed one that writes into a block.
    boolean watched =
        response instanceof WatchedResponse
            || exchange.visit.unwatched(request::getDispatcherType) == DispatcherType.INCLUDE;
    var dispatch =
        new Dispatch(
            request instanceof WatchedRequest own ? own : new WatchedRequest(request, exchange),
            watched ? response : new WatchedResponse(response, exchange));
    Reads reads = exchange.visit.recording();
    boolean leaves = reads != null && !includedInto(reads, request, exchange);
    Dispatch outer = exchange.enter(dispatch);
    try (Visit.Attachment outside = leaves ? exchange.visit.leaveBlocks() : () -> {}) {
      chain.doFilter(dispatch.request(), dispatch.response());
    } finally {
      exchange.leave(outer);
    }
  }

  /** Tells the render in progress of a dispatch, and returns whether that is a part of it. */
  private static boolean includedInto(Reads reads, HttpServletRequest request, Exchange exchange) {
    if (exchange.visit.unwatched(request::getDispatcherType) != DispatcherType.INCLUDE) {
      reads.refuse("it forwards the request, which a hit would not. Forward before the block.");
      return false;
    }
    if (request.getAttribute(RequestDispatcher.INCLUDE_SERVLET_PATH) instanceof String path) {
      reads
          .scope()
          .includes(
              path
                  + requireNonNullElse(
                      request.getAttribute(RequestDispatcher.INCLUDE_PATH_INFO), ""),
              reads);
    }
    return true;
  }
}
