package dev.dollhouse.servlet;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/**
 * The first filter. It notes where the purge log stands before anything can load data, and which
 * headers and session attributes the other filters read. {@link DollhouseInitializer} registers it.
 */
public final class StartFilter extends VisitFilter {
  /** Uses the web application's cache. */
  public StartFilter() {
    super(null);
  }

  public StartFilter(FragmentCache cache) {
    super(requireNonNull(cache));
  }

  @Override
  void filter(
      Exchange exchange,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain)
      throws IOException, ServletException {
    chain.doFilter(exchange.isWatched() ? request : new NotedRequest(request, exchange), response);
  }
}
