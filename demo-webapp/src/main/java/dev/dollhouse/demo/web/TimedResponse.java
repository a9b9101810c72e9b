package dev.dollhouse.demo.web;

import dev.dollhouse.servlet.Caching;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.util.Locale;

/**
 * Adds {@code Server-Timing} once the body's length is known, when the work is done and nothing has
 * been sent. It leaves the body alone: behind a wrapper that takes it, Dollhouse sends no gzip.
 */
final class TimedResponse extends HttpServletResponseWrapper {
  private final long start = System.nanoTime();
  private final HttpServletRequest request;

  TimedResponse(HttpServletRequest request, HttpServletResponse response) {
    super(response);
    this.request = request;
  }

  @Override
  public void setContentLength(int length) {
    report();
    super.setContentLength(length);
  }

  @Override
  public void setContentLengthLong(long length) {
    report();
    super.setContentLengthLong(length);
  }

  @Override
  public void setHeader(String name, String value) {
    if ("Content-Length".equalsIgnoreCase(name)) {
      report();
    }
    super.setHeader(name, value);
  }

  /** Sets the header to the figures so far, unless it is too late. */
  void report() {
    if (isCommitted()) {
      return;
    }
    Caching caching = Caching.of(request);
    setHeader(
        "Server-Timing",
        String.format(
            Locale.ROOT,
            "page;desc=%s, hits;desc=%d, misses;desc=%d, sql;desc=%d, render;dur=%.1f,"
                + " rendered;desc=\"%s\"",
            "Dollhouse; hit".equals(getHeader("Cache-Status")) ? "hit" : "rendered",
            caching.hits(),
            caching.misses(),
            SqlCount.of(request).statements(),
            (System.nanoTime() - start) / 1e6,
            String.join(",", caching.rendered())));
  }
}
