package dev.dollhouse.demo.web;

import dev.dollhouse.demo.catalog.SqlCount;
import dev.dollhouse.servlet.Caching;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.util.Locale;

/**
 * Adds {@code Server-Timing} when the body's length is set. By then the page has been rendered and
 * no header has been sent. It does not buffer the body, because Dollhouse cannot send its gzipped
 * copy through a wrapper that does.
 */
final class TimedResponse extends HttpServletResponseWrapper {
  private static final String SQL_BEFORE_VIEW = TimedResponse.class.getName() + ".sqlBeforeView";

  private final long start = System.nanoTime();
  private final long sqlAtStart = SqlCount.onThisThread();
  private final HttpServletRequest request;

  TimedResponse(HttpServletRequest request, HttpServletResponse response) {
    super(response);
    this.request = request;
  }

  /** Notes that the servlet is done and its view starts. */
  static void viewStarts(HttpServletRequest request) {
    request.setAttribute(SQL_BEFORE_VIEW, SqlCount.onThisThread());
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

  /** Sets the header to the figures so far, unless the headers have been sent. */
  void report() {
    if (isCommitted()) {
      return;
    }
    Caching caching = Caching.of(request);
    setHeader(
        "Server-Timing",
        String.format(
            Locale.ROOT,
            "page;desc=%s, hits;desc=%d, misses;desc=%d, sql;desc=%d, checked;desc=%b,"
                + " render;dur=%.1f, rendered;desc=\"%s\"",
            "Dollhouse; hit".equals(getHeader("Cache-Status")) ? "hit" : "rendered",
            caching.hits(),
            caching.misses(),
            SqlCount.onThisThread() - sqlAtStart,
            caching.misses() == 0 && viewRanSql(),
            (System.nanoTime() - start) / 1e6,
            String.join(",", caching.rendered())));
  }

  private boolean viewRanSql() {
    return request.getAttribute(SQL_BEFORE_VIEW) instanceof Long before
        && SqlCount.onThisThread() > before;
  }
}
