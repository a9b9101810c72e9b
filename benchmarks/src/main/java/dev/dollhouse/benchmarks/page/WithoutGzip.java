package dev.dollhouse.benchmarks.page;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import org.jspecify.annotations.Nullable;

/** Hides that the client accepts gzip, so that Dollhouse leaves compression to the container. */
final class WithoutGzip extends HttpServletRequestWrapper {
  WithoutGzip(HttpServletRequest request) {
    super(request);
  }

  @Override
  public @Nullable String getHeader(String name) {
    return name.equals("Accept-Encoding") ? null : super.getHeader(name);
  }
}
