package dev.dollhouse.internal.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The response that the application writes a guest page to. It holds the body back and records the
 * headers, until the page ends or turns out not to be storable. From then on everything passes
 * straight through.
 */
final class PageResponse extends HttpServletResponseWrapper {
  /** One call that set or added a header. */
  record Header(String name, String value, boolean replaces) {}

  private static final String LENGTH = "Content-Length";

  final List<Header> headers = new ArrayList<>();
  final PageBody body;
  @Nullable Locale locale;

  /** The name of the last cookie that the application set, if any. */
  @Nullable String cookie;

  private final PageRender render;

  /**
   * The declared {@code Content-Length}. It is held back, since the page may be sent compressed.
   */
  private @Nullable String length;

  private @Nullable PrintWriter writer;
  private boolean streamTaken;
  private boolean statedCharset;
  private boolean charsetFollowsLocale;

  PageResponse(HttpServletResponse response, PageRender render) {
    super(response);
    this.render = render;
    this.body = new PageBody(response, render);
  }

  /** Returns the length that the application declared, or -1. */
  long declaredLength() {
    return requireNonNullElse(Longs.tryParse(requireNonNullElse(length, "").strip()), -1L);
  }

  /** Sends what was held back, with the given body, and holds nothing back any more. */
  void release(byte[] bytes) throws IOException {
    if (length != null && bytes.length == body.size()) {
      super.setHeader(LENGTH, length);
    }
    length = null;
    body.release(bytes);
  }

  /** Forgets all that the application did. */
  void forget() {
    headers.clear();
    length = null;
    body.clear();
    body.forgetWriter();
    locale = null;
    writer = null;
    cookie = null;
    streamTaken = false;
    statedCharset = false;
    charsetFollowsLocale = false;
  }

  private void header(String name, @Nullable String value, boolean replaces) {
    if (name == null || (value == null && !replaces)) {
      return;
    } else if (body.isHeld() && name.equalsIgnoreCase(LENGTH)) {
      length = value;
      return;
    } else if (name.equalsIgnoreCase("Content-Type")) {
      setContentType(value);
      return;
    } else if (!replaces
        && body.isHeld()
        && name.equalsIgnoreCase("Date")
        && ownHeader(name) == null) {
      // Jetty has set one already, and a response has only one.
      header(name, value, true);
      return;
    }
    if (body.isHeld()) {
      if (name.equalsIgnoreCase("Set-Cookie")) {
        cookie = PageStorability.nameOfCookie(requireNonNullElse(value, ""));
      }
      if (value != null) {
        headers.add(new Header(name, value, replaces));
      } else if (super.containsHeader(name)) {
        render.refuse(
            Obstacle.of("the page removes a header", "Remove `" + name + "` in a filter instead."));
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
    header(name, HttpDates.format(date), true);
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
    header(name, HttpDates.format(date), false);
  }

  @Override
  public void setContentLength(int length) {
    setContentLengthLong(length);
  }

  @Override
  public void setContentLengthLong(long length) {
    if (body.isHeld()) {
      header(LENGTH, length < 0 ? null : Long.toString(length), true);
    } else {
      super.setContentLengthLong(length);
    }
  }

  @Override
  public void addCookie(Cookie cookie) {
    this.cookie = cookie.getName();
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
    restoreCharset(charset);
    charsetFollowsLocale |=
        writer == null && !statedCharset && ISO_8859_1.name().equalsIgnoreCase(charset);
  }

  @Override
  public void setContentType(@Nullable String type) {
    String charset = getCharacterEncoding();
    super.setContentType(type);
    statedCharset |= writer == null && type != null && Ascii.toLowerCase(type).contains("charset");
    restoreCharset(charset);
  }

  @Override
  public void setCharacterEncoding(@Nullable String chosen) {
    if (writer == null) {
      super.setCharacterEncoding(chosen);
      statedCharset = true;
    }
  }

  @Override
  public void setCharacterEncoding(@Nullable Charset chosen) {
    setCharacterEncoding(chosen == null ? null : chosen.name());
  }

  /**
   * Restores the charset if the writer has been taken. That fixes the charset, but the container
   * does not know of this class's writer.
   */
  private void restoreCharset(String charset) {
    if (writer != null) {
      super.setCharacterEncoding(charset);
    }
  }

  @Override
  public @Nullable String getHeader(String name) {
    render.readsHeader(name);
    return isHeldBack(name) ? length : super.getHeader(name);
  }

  @Override
  public Collection<String> getHeaders(String name) {
    render.readsHeader(name);
    return isHeldBack(name) ? List.of(requireNonNull(length)) : super.getHeaders(name);
  }

  @Override
  public boolean containsHeader(String name) {
    return isHeldBack(name) || super.containsHeader(name);
  }

  private boolean isHeldBack(String header) {
    return length != null && LENGTH.equalsIgnoreCase(header);
  }

  boolean gaveWriter() {
    return writer != null;
  }

  boolean gaveStream() {
    return streamTaken;
  }

  /** Returns the first value that the application itself has given a header, or null. */
  @Nullable String ownHeader(String name) {
    String value = null;
    for (Header header : headers) {
      if (header.name.equalsIgnoreCase(name) && (header.replaces || value == null)) {
        value = header.value;
      }
    }
    return value;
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
      writer = new PrintWriter(body.writer(charset, charsetFollowsLocale && !statedCharset));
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
    super.reset();
    forget();
  }

  @Override
  public void setTrailerFields(Supplier<Map<String, String>> fields) {
    render.refuse(Obstacle.expected("the response has trailers"));
    super.setTrailerFields(fields);
  }

  /**
   * Gives up on the page before an error or a redirect, since the container writes those replies
   * itself.
   */
  private void giveUpFor(int status) throws IOException {
    if (body.isHeld()) {
      length = null;
      body.clear();
      render.giveUp(Obstacle.expected("the container writes the reply for status " + status));
    }
  }

  @Override
  public void sendError(int status) throws IOException {
    giveUpFor(status);
    super.sendError(status);
  }

  @Override
  public void sendError(int status, @Nullable String message) throws IOException {
    String filled = message == null ? null : render.fill(message);
    giveUpFor(status);
    super.sendError(status, filled);
  }

  @Override
  public void sendRedirect(String location) throws IOException {
    String filled = render.fill(location);
    giveUpFor(SC_FOUND);
    super.sendRedirect(filled);
  }

  @Override
  public void sendRedirect(String location, boolean clear) throws IOException {
    String filled = render.fill(location);
    giveUpFor(SC_FOUND);
    super.sendRedirect(filled, clear);
  }

  @Override
  public void sendRedirect(String location, int status) throws IOException {
    String filled = render.fill(location);
    giveUpFor(status);
    super.sendRedirect(filled, status);
  }

  @Override
  public void sendRedirect(String location, int status, boolean clear) throws IOException {
    String filled = render.fill(location);
    giveUpFor(status);
    super.sendRedirect(filled, status, clear);
  }
}
