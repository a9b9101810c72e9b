package dev.dollhouse.servlet;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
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
            || request.getDispatcherType() == DispatcherType.INCLUDE;
    var dispatch =
        new Dispatch(
            request instanceof WatchedRequest own ? own : new WatchedRequest(request, exchange),
            watched ? response : new WatchedResponse(response, exchange));
    Dispatch outer = exchange.enter(dispatch);
    try {
      chain.doFilter(dispatch.request(), dispatch.response());
    } finally {
      exchange.leave(outer);
    }
  }
}
