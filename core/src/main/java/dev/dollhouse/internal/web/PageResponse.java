package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Longs;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds a page's body back and notes its headers, until the page ends or turns out not to be
 * storable. From then on everything passes straight through.
 */
final class PageResponse extends HttpServletResponseWrapper {
  /** One call that set or added a header. */
  record Header(String name, String value, boolean replaces) {}

  /** These describe the bytes that are sent, which a stored page chooses for each visitor. */
  private static final Names HELD_BACK = Names.of("Content-Length", "ETag");

  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  final List<Header> headers = new ArrayList<>();
  final PageBody body;
  @Nullable Locale locale;
  boolean setsCookie;

  private final PageRender render;
  private final Map<String, String> heldBack = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private @Nullable PrintWriter writer;
  private boolean streamTaken;

  PageResponse(HttpServletResponse response, PageRender render) {
    super(response);
    this.render = render;
    this.body = new PageBody(response, render);
  }

  /** Returns the length that the application declared, or -1. */
  long declaredLength() {
    return requireNonNullElse(
        Longs.tryParse(heldBack.getOrDefault("Content-Length", "").strip()), -1L);
  }

  /** Sends what was held back, with the given body, and holds nothing back any more. */
  void release(byte[] bytes) throws IOException {
    if (bytes.length != body.size()) {
      heldBack.clear();
    }
    heldBack.forEach(super::setHeader);
    heldBack.clear();
    body.release(bytes);
  }

  /** Forgets all that the application did. */
  void forget() {
    headers.clear();
    heldBack.clear();
    body.clear();
    body.forgetWriter();
    locale = null;
    writer = null;
    setsCookie = false;
    streamTaken = false;
  }

  private void header(String name, @Nullable String value, boolean replaces) {
    if (name == null || (value == null && !replaces)) {
      return;
    } else if (body.isHeld() && HELD_BACK.has(name)) {
      heldBack.compute(name, (unused, old) -> value);
      return;
    } else if (name.equalsIgnoreCase("Content-Type")) {
      setContentType(value);
      return;
    }
    if (body.isHeld()) {
      setsCookie |= name.equalsIgnoreCase("Set-Cookie");
      if (value != null) {
        headers.add(new Header(name, value, replaces));
      } else if (super.containsHeader(name)) {
        render.refuse("the page removes a header");
      }
    }
    String real = value == null ? null : render.fill(value);
    if (replaces) {
      super.setHeader(name, real);
    } else {
      super.addHeader(name, real);
    }
  }

  @Override
  public void setHeader(String name, @Nullable String value) {
    header(name, value, true);
  }

  @Override
  public void setIntHeader(String name, int value) {
    header(name, Integer.toString(value), true);
  }

  @Override
  public void setDateHeader(String name, long date) {
    header(name, DATE.format(Instant.ofEpochMilli(date)), true);
  }

  @Override
  public void addHeader(String name, @Nullable String value) {
    header(name, value, false);
  }

  @Override
  public void addIntHeader(String name, int value) {
    header(name, Integer.toString(value), false);
  }

  @Override
  public void addDateHeader(String name, long date) {
    header(name, DATE.format(Instant.ofEpochMilli(date)), false);
  }

  @Override
  public void setContentLength(int length) {
    setContentLengthLong(length);
  }

  @Override
  public void setContentLengthLong(long length) {
    if (body.isHeld()) {
      header("Content-Length", length < 0 ? null : Long.toString(length), true);
    } else {
      super.setContentLengthLong(length);
    }
  }

  @Override
  public void addCookie(Cookie cookie) {
    setsCookie = true;
    if (cookie.getValue() != null) {
      cookie.setValue(render.fill(cookie.getValue()));
    }
    super.addCookie(cookie);
  }

  @Override
  public void setLocale(@Nullable Locale chosen) {
    String charset = getCharacterEncoding();
    super.setLocale(chosen);
    locale = chosen;
    keep(charset);
  }

  @Override
  public void setContentType(@Nullable String type) {
    String charset = getCharacterEncoding();
    super.setContentType(type);
    keep(charset);
  }

  @Override
  public void setCharacterEncoding(@Nullable String chosen) {
    if (writer == null) {
      super.setCharacterEncoding(chosen);
    }
  }

  /** The container does not know that a writer was taken, which fixes the charset. */
  private void keep(String charset) {
    if (writer != null) {
      super.setCharacterEncoding(charset);
    }
  }

  @Override
  public @Nullable String getHeader(String name) {
    render.readsHeader(name);
    return heldBack.containsKey(name) ? heldBack.get(name) : super.getHeader(name);
  }

  @Override
  public Collection<String> getHeaders(String name) {
    render.readsHeader(name);
    return heldBack.containsKey(name) ? List.of(heldBack.get(name)) : super.getHeaders(name);
  }

  @Override
  public boolean containsHeader(String name) {
    return heldBack.containsKey(name) || super.containsHeader(name);
  }

  @Override
  public ServletOutputStream getOutputStream() throws IOException {
    if (body.passesThrough()) {
      return super.getOutputStream();
    } else if (writer != null) {
      throw new IllegalStateException("getWriter() has already been called for this response");
    }
    streamTaken = true;
    return body;
  }

  @Override
  public PrintWriter getWriter() throws IOException {
    if (body.passesThrough()) {
      return super.getWriter();
    } else if (streamTaken) {
      throw new IllegalStateException(
          "getOutputStream() has already been called for this response");
    } else if (writer == null) {
      String charset = getCharacterEncoding();
      super.setCharacterEncoding(charset);
      writer = new PrintWriter(body.writer(charset));
    }
    return writer;
  }

  @Override
  public void flushBuffer() throws IOException {
    body.flush();
  }

  @Override
  public void resetBuffer() {
    super.resetBuffer();
    body.clear();
  }

  @Override
  public void reset() {
    String status = super.getHeader(CacheStatus.HEADER);
    super.reset();
    super.setHeader(CacheStatus.HEADER, status);
    forget();
  }

  @Override
  public void setTrailerFields(Supplier<Map<String, String>> fields) {
    render.refuse("the response has trailers");
    super.setTrailerFields(fields);
  }

  /** The container writes these replies by itself, so nothing is left to store. */
  private void endsWith(int status) throws IOException {
    if (body.isHeld()) {
      heldBack.clear();
      body.clear();
      render.giveUp("the container writes the reply for status " + status);
    }
  }

  @Override
  public void sendError(int status) throws IOException {
    endsWith(status);
    super.sendError(status);
  }

  @Override
  public void sendError(int status, @Nullable String message) throws IOException {
    String filled = message == null ? null : render.fill(message);
    endsWith(status);
    super.sendError(status, filled);
  }

  @Override
  public void sendRedirect(String location) throws IOException {
    String filled = render.fill(location);
    endsWith(SC_FOUND);
    super.sendRedirect(filled);
  }

  @Override
  public void sendRedirect(String location, boolean clear) throws IOException {
    String filled = render.fill(location);
    endsWith(SC_FOUND);
    super.sendRedirect(filled, clear);
  }

  @Override
  public void sendRedirect(String location, int status) throws IOException {
    String filled = render.fill(location);
    endsWith(status);
    super.sendRedirect(filled, status);
  }

  @Override
  public void sendRedirect(String location, int status, boolean clear) throws IOException {
    String filled = render.fill(location);
    endsWith(status);
    super.sendRedirect(filled, status, clear);
  }
}
