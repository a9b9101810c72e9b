package dev.dollhouse.demo.web;

import dev.dollhouse.servlet.Caching;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;

/**
 * Reports what a page cost, for {@code timing.js} to show. The figures travel in a header so that
 * the HTML is the same on a hit as on a miss:
 *
 * <pre>
 * Server-Timing: hits;desc=15, misses;desc=3, sql;desc=3, render;dur=4.2,
 *     rendered;desc="review review/7,card product/3,list product/3"
 * </pre>
 */
public final class ServerTimingFilter extends HttpFilter {
  private static final String ATTRIBUTE = Timing.class.getName();

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (request.getDispatcherType() == DispatcherType.FORWARD
        && request.getAttribute(ATTRIBUTE) instanceof Timing timing) {
      // Tomcat 11 ends the real response when a forward returns, past any wrapper, so send it now.
      chain.doFilter(request, response);
      timing.send(request);
    } else {
      Timing timing = new Timing(System.nanoTime(), new HeldResponse(response));
      request.setAttribute(ATTRIBUTE, timing);
      chain.doFilter(request, timing.response());
      timing.send(request);
    }
  }

  private record Timing(long start, HeldResponse response) {
    void send(HttpServletRequest request) throws IOException {
      Caching caching = Caching.of(request);
      response.setHeader(
          "Server-Timing",
          String.format(
              Locale.ROOT,
              "hits;desc=%d, misses;desc=%d, sql;desc=%d, render;dur=%.1f, rendered;desc=\"%s\"",
              caching.hits(),
              caching.misses(),
              SqlCount.of(request).statements(),
              (System.nanoTime() - start) / 1e6,
              String.join(",", caching.rendered())));
      response.release();
    }
  }
}
