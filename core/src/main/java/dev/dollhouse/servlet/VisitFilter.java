package dev.dollhouse.servlet;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Visit;
import dev.dollhouse.internal.web.Exchange;
import jakarta.servlet.Filter;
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
 * A filter that runs the rest of the chain as part of the request's visit, starting it if need be.
 */
abstract class VisitFilter implements Filter {
  private @Nullable Engine engine;

  VisitFilter(@Nullable FragmentCache cache) {
    this.engine = cache == null ? null : cache.engine();
  }

  @Override
  public void init(FilterConfig config) {
    if (engine == null) {
      engine = Caching.cache(config.getServletContext()).engine();
    }
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    Engine own = engine();
    if (!own.settings().enabled()
        || !(request instanceof HttpServletRequest httpRequest)
        || !(response instanceof HttpServletResponse httpResponse)) {
      chain.doFilter(request, response);
      return;
    }
    Exchange exchange = Exchange.of(request);
    if (exchange == null) {
      exchange = Exchange.start(own, httpRequest, httpResponse);
    }
    if (Visit.current() == exchange.visit) {
      filter(exchange, httpRequest, httpResponse, chain);
    } else {
      try (Visit.Attachment attached = exchange.visit.attach()) {
        filter(exchange, httpRequest, httpResponse, chain);
      }
    }
  }

  final Engine engine() {
    return requireNonNull(engine, "The filter was given no cache, and init was not called.");
  }

  abstract void filter(
      Exchange exchange,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain)
      throws IOException, ServletException;
}
