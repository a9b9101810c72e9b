package dev.dollhouse.internal.web;

import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reports to the {@link CdnKey} which filters read the client's address. Spring's {@code
 * ForwardedHeaderFilter} answers {@code getRemoteAddr} without asking the request that it wraps, so
 * {@link ReadTrackingRequest} does not see those calls. The starter puts this filter just after
 * Spring's.
 */
public final class AddressFilter implements Filter {
  private static final ClassValue<Boolean> ANSWERS_ADDRESS =
      Wrappers.overriding(
          Set.of("getRemoteAddr"),
          Names.of("dev.dollhouse.internal.*", "org.apache.catalina.*", "org.eclipse.jetty.*"));

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    ServletExchange exchange = ServletExchange.of(request);
    chain.doFilter(
        exchange != null && exchange.watchesForCdn() && request instanceof HttpServletRequest http
            ? new Tracking(http, exchange)
            : request,
        response);
  }

  /**
   * Returns the class of a wrapper that answers {@code getRemoteAddr} where Dollhouse cannot see
   * the call, or null if there is none.
   */
  static @Nullable Class<?> untrackedWrapperIn(ServletRequest request) {
    for (ServletRequest each = request;
        !(each instanceof Tracking || each instanceof ReadTrackingRequest)
            && each instanceof ServletRequestWrapper wrapper;
        each = wrapper.getRequest()) {
      if (ANSWERS_ADDRESS.get(each.getClass())) {
        return each.getClass();
      }
    }
    return null;
  }

  private static final class Tracking extends HttpServletRequestWrapper {
    private final ServletExchange exchange;

    Tracking(HttpServletRequest request, ServletExchange exchange) {
      super(request);
      this.exchange = exchange;
    }

    @Override
    public String getRemoteAddr() {
      exchange.filterReadsForCdn(Input.CLIENT_ADDRESS);
      return super.getRemoteAddr();
    }

    @Override
    public String getRemoteHost() {
      exchange.filterReadsForCdn(Input.CLIENT_ADDRESS);
      return super.getRemoteHost();
    }
  }
}
