package dev.dollhouse.benchmarks.servlet;

import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** A 200 response whose body goes to a buffer. */
public final class MemoryResponse extends HttpServletResponseWrapper {
  private static final HttpServletResponse UNSUPPORTED =
      FixedAnswers.of(HttpServletResponse.class, Map.of());

  private final BodyBuffer body;

  /** Creates a response that empties the buffer and writes to it. */
  public MemoryResponse(BodyBuffer body) {
    super(UNSUPPORTED);
    this.body = body;
    body.reset();
  }

  @Override
  public PrintWriter getWriter() {
    return body;
  }

  @Override
  public String encodeURL(String url) {
    return url;
  }

  @Override
  public int getStatus() {
    return SC_OK;
  }

  @Override
  public boolean isCommitted() {
    return false;
  }

  @Override
  public String getContentType() {
    return "text/html;charset=UTF-8";
  }

  @Override
  public String getCharacterEncoding() {
    return "UTF-8";
  }

  @Override
  public Collection<String> getHeaderNames() {
    return List.of();
  }
}
