package dev.dollhouse.scenarios.pages;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;

/** Gzips every body, as a compression filter does. */
final class Compression extends HttpFilter {
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    var held = new HeldResponse(response);
    chain.doFilter(request, held);
    held.flushBuffer();
    response.setHeader("Content-Encoding", "gzip");
    try (var out = new GZIPOutputStream(response.getOutputStream())) {
      held.body.writeTo(out);
    }
  }
}
