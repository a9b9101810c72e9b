package dev.dollhouse.servlet;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.web.AsyncWork;
import dev.dollhouse.internal.web.Deployment;
import dev.dollhouse.internal.web.ServletExchange;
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
 * The base of both filters. It attaches the request's {@link RequestState} to the thread for the
 * rest of the chain, and creates that state if this is the first filter to see the request.
 */
abstract class RequestStateFilter implements Filter {
  private @Nullable Engine engine;
  private volatile boolean foundBeans;

  RequestStateFilter(@Nullable FragmentCache cache) {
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
    if (!(request instanceof HttpServletRequest httpRequest)
        || !(response instanceof HttpServletResponse httpResponse)) {
      chain.doFilter(request, response);
      return;
    } else if (!own.settings().enabled()) {
      filterWhileOff(httpRequest, httpResponse, chain);
      return;
    }
    if (!foundBeans) {
      // This cannot be done in init, which runs before a DispatcherServlet makes its context.
      Deployment.findBeans(request.getServletContext(), own);
      foundBeans = true;
    }
    ServletExchange exchange = ServletExchange.of(request);
    if (exchange == null) {
      exchange = ServletExchange.start(own, httpRequest, httpResponse);
    }
    if (RequestState.current() == exchange.state) {
      filter(exchange, httpRequest, httpResponse, chain);
    } else {
      try (RequestState.Attachment attached = exchange.state.attach()) {
        filter(exchange, httpRequest, httpResponse, chain);
        AsyncWork.listenUntilDone(request, exchange.state.engine());
      }
    }
  }

  final Engine engine() {
    return requireNonNull(engine, "The filter was given no cache, and init was not called.");
  }

  /** Takes the place of {@link #filter} if the cache is disabled. */
  void filterWhileOff(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    chain.doFilter(request, response);
  }

  abstract void filter(
      ServletExchange exchange,
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain)
      throws IOException, ServletException;
}
