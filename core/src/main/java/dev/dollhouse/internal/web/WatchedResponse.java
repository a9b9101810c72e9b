package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.LocaleUse;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.key.Watched;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The response that servlets and views see. It keeps a block out of the store if the block changes
 * the response, since a hit would not repeat the change.
 */
public final class WatchedResponse extends HttpServletResponseWrapper implements Watched {
  private final ServletExchange exchange;

  public WatchedResponse(HttpServletResponse response, ServletExchange exchange) {
    super(response);
    this.exchange = exchange;
  }

  private void changes() {
    exchange.refuse(
        new NotCached.SideEffect("it changes the response", "Change it before the block."));
  }

  private void readsHeaders() {
    exchange.refuse(
        new NotCached.Unsupported(
            "it reads the response's headers", "Pass it the value as a variable."));
  }

  /**
   * Runs a setter, and refuses the block only if the value changes. An included page sets the
   * values that the response has already.
   */
  private void sets(Supplier<@Nullable Object> getter, Runnable setter) {
    boolean recording = exchange.state.recording() != null;
    Object before = recording ? getter.get() : null;
    setter.run();
    if (recording && !Objects.equals(before, getter.get())) {
      changes();
    }
  }

  private String encode(String url, boolean isRedirect, UnaryOperator<String> encoder) {
    if (url == null || exchange.state.recording() == null) {
      return encoder.apply(url);
    }
    String result = exchange.state.unwatched(() -> encoder.apply(url));
    exchange.links.record(url, isRedirect, result);
    return result;
  }

  @Override
  public String encodeURL(String url) {
    return encode(url, false, link -> exchange.links.withoutUnusedSession(super.encodeURL(link)));
  }

  @Override
  public String encodeRedirectURL(String url) {
    return encode(url, true, super::encodeRedirectURL);
  }

  @Override
  public void setLocale(Locale locale) {
    super.setLocale(locale);
    RenderRecorder reads = exchange.state.recording();
    // In an include the container ignores the call, and so must a hit.
    if (reads != null && locale != null && locale.equals(super.getLocale())) {
      reads.assign(Input.RESPONSE_LOCALE, locale);
    }
  }

  /**
   * A servlet that a block includes gets the block's writer, if the adapter has one, so that its
   * output is stored too.
   */
  @Override
  public PrintWriter getWriter() throws IOException {
    RenderRecorder reads = exchange.state.recording();
    Writer block = reads == null ? null : reads.scope().writer();
    if (block != null) {
      return new PrintWriter(block);
    }
    changes();
    return super.getWriter();
  }

  @Override
  public void setContentType(@Nullable String type) {
    sets(super::getContentType, () -> super.setContentType(type));
  }

  @Override
  public void setCharacterEncoding(@Nullable String charset) {
    sets(super::getCharacterEncoding, () -> super.setCharacterEncoding(charset));
  }

  @Override
  public void setCharacterEncoding(@Nullable Charset charset) {
    setCharacterEncoding(charset == null ? null : charset.name());
  }

  @Override
  public void setTrailerFields(Supplier<Map<String, String>> fields) {
    changes();
    super.setTrailerFields(fields);
  }

  /**
   * Spring MVC gives every response the visitor's locale, so asking for it makes the page depend on
   * that locale.
   */
  @Override
  public Locale getLocale() {
    PageRender page = exchange.page;
    if (page != null && exchange.state.recording() != null) {
      page.views.locale().use(LocaleUse.Format.ANY);
    }
    return super.getLocale();
  }

  @Override
  public int getStatus() {
    exchange.state.saw(Getter.STATUS.input);
    return super.getStatus();
  }

  @Override
  public void addCookie(Cookie cookie) {
    changes();
    super.addCookie(cookie);
  }

  @Override
  public void setHeader(String name, @Nullable String value) {
    changes();
    super.setHeader(name, value);
    keepStatus(name);
  }

  @Override
  public void addHeader(String name, @Nullable String value) {
    changes();
    super.addHeader(name, value);
    keepStatus(name);
  }

  private void keepStatus(String header) {
    if (CacheStatus.HEADER.equalsIgnoreCase(header)) {
      exchange.status.restore((HttpServletResponse) getResponse());
    }
  }

  @Override
  public void setDateHeader(String name, long date) {
    changes();
    super.setDateHeader(name, date);
  }

  @Override
  public void addDateHeader(String name, long date) {
    changes();
    super.addDateHeader(name, date);
  }

  @Override
  public void setIntHeader(String name, int value) {
    changes();
    super.setIntHeader(name, value);
  }

  @Override
  public void addIntHeader(String name, int value) {
    changes();
    super.addIntHeader(name, value);
  }

  @Override
  public void setStatus(int status) {
    changes();
    super.setStatus(status);
  }

  @Override
  public void sendError(int status) throws IOException {
    changes();
    super.sendError(status);
  }

  @Override
  public void sendError(int status, String message) throws IOException {
    changes();
    super.sendError(status, message);
  }

  @Override
  public void sendRedirect(String location) throws IOException {
    changes();
    super.sendRedirect(location);
  }

  @Override
  public void sendRedirect(String location, int status) throws IOException {
    changes();
    super.sendRedirect(location, status);
  }

  @Override
  public void sendRedirect(String location, boolean clear) throws IOException {
    changes();
    super.sendRedirect(location, clear);
  }

  @Override
  public void sendRedirect(String location, int status, boolean clear) throws IOException {
    changes();
    super.sendRedirect(location, status, clear);
  }

  @Override
  public ServletOutputStream getOutputStream() throws IOException {
    changes();
    return super.getOutputStream();
  }

  @Override
  public void reset() {
    changes();
    super.reset();
    keepStatus(CacheStatus.HEADER);
  }

  @Override
  public void resetBuffer() {
    changes();
    super.resetBuffer();
  }

  @Override
  public @Nullable String getHeader(String name) {
    readsHeaders();
    return super.getHeader(name);
  }

  @Override
  public Collection<String> getHeaders(String name) {
    readsHeaders();
    return super.getHeaders(name);
  }

  @Override
  public Collection<String> getHeaderNames() {
    readsHeaders();
    return super.getHeaderNames();
  }

  @Override
  public boolean containsHeader(String name) {
    readsHeaders();
    return super.containsHeader(name);
  }
}
