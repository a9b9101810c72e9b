package dev.dollhouse.benchmarks.servlet;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.Reflection;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** A 200 response whose body goes to a buffer. */
public final class MemoryResponse extends HttpServletResponseWrapper {
  private static final HttpServletResponse UNSUPPORTED =
      FixedAnswers.of(HttpServletResponse.class, Map.of());

  private final BodyBuffer body;

  /** Creates a response that empties the buffer and writes to it. */
  public MemoryResponse(BodyBuffer body) {
    this(body, link -> {});
  }

  /** Also shows {@code links} each URL that it is asked to encode. */
  public MemoryResponse(BodyBuffer body, Consumer<String> links) {
    super(container(links));
    this.body = body;
    body.reset();
  }

  @Override
  public PrintWriter getWriter() {
    return body;
  }

  /** Links are encoded beneath the wrapper, as by a container, so that it counts as no filter's. */
  private static HttpServletResponse container(Consumer<String> links) {
    return Reflection.newProxy(
        HttpServletResponse.class,
        (proxy, method, arguments) -> {
          if (!method.getName().equals("encodeURL")) {
            return method.invoke(UNSUPPORTED, arguments);
          }
          String url = (String) requireNonNull(arguments)[0];
          links.accept(url);
          return url;
        });
  }

  @Override
  public int getStatus() {
    return SC_OK;
  }

  @Override
  public boolean isCommitted() {
    return false;
  }

  /** Does nothing, since every page sets the type that the response already has. */
  @Override
  public void setContentType(String type) {}

  /** Does nothing. The formatting tags of JSTL call it. */
  @Override
  public void setLocale(Locale locale) {}

  @Override
  public Locale getLocale() {
    return Locale.US;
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
