package dev.dollhouse.demo.web;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/**
 * Reports what a page cost, for {@code timing.js} to show. The figures travel in a header so that
 * the HTML is the same on a hit as on a miss:
 *
 * <pre>
 * Server-Timing: page;desc=rendered, hits;desc=15, misses;desc=3, sql;desc=2, checked;desc=false,
 *     render;dur=4.2, rendered;desc="card-review review/7,card product/3,list product/3"
 * </pre>
 *
 * <p>{@code checked} is true if the view ran SQL although no block missed. That happens only when
 * dev mode renders a hit again to check it.
 */
public final class ServerTimingFilter extends HttpFilter {
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    // The container ends the response when a forward returns, so a forward has to report too.
    HttpServletResponse timed =
        request.getDispatcherType() == DispatcherType.FORWARD
            ? response
            : new TimedResponse(request, response);
    chain.doFilter(request, timed);
    report(timed);
  }

  private static void report(ServletResponse response) {
    if (response instanceof TimedResponse timed) {
      timed.report();
    } else if (response instanceof ServletResponseWrapper wrapper) {
      report(wrapper.getResponse());
    }
  }
}
