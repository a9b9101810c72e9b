package dev.dollhouse.internal.web;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * Holds a finished page back until the application's filters have returned. A filter may still add
 * to the body, and then the page must go out uncompressed, without Dollhouse's {@code
 * Content-Length} and {@code ETag}.
 */
public final class DeferringResponse extends HttpServletResponseWrapper {
  private @Nullable PageReply pending;
  private int writers;
  private int streams;
  private boolean ended;

  public DeferringResponse(HttpServletResponse response) {
    super(response);
  }

  /** Returns the {@code DeferringResponse} that a response is or wraps, or null. */
  public static @Nullable DeferringResponse in(ServletResponse response) {
    return Wrappers.find(DeferringResponse.class, response);
  }

  /** Returns how often code has asked for the writer or the stream. */
  int uses() {
    return writers + streams;
  }

  boolean gaveWriter() {
    return writers > 0;
  }

  void defer(PageReply page) {
    pending = page;
  }

  /**
   * Notes that the application has ended the reply. A filter that asks for the writer afterwards
   * gets one that drops its text, as the container would.
   */
  void end() {
    ended = true;
  }

  /** Sends the page that is held back, if any. */
  public void finish() throws IOException {
    PageReply page = take();
    if (page != null) {
      page.sendWhole((HttpServletResponse) getResponse());
    }
  }

  /** Forgets the page that is held back, as when a filter starts another reply. */
  public void drop() {
    pending = null;
  }

  private @Nullable PageReply take() {
    PageReply page = pending;
    pending = null;
    return page;
  }

  private void sendBeforeMore(boolean asText) throws IOException {
    PageReply page = take();
    if (page != null) {
      page.sendOpen((HttpServletResponse) getResponse(), asText);
    }
  }

  @Override
  public PrintWriter getWriter() throws IOException {
    if (ended && writers == 0) {
      return new PrintWriter(Writer.nullWriter());
    }
    sendBeforeMore(true);
    PrintWriter writer = super.getWriter();
    writers++;
    return writer;
  }

  @Override
  public ServletOutputStream getOutputStream() throws IOException {
    sendBeforeMore(false);
    ServletOutputStream stream = super.getOutputStream();
    streams++;
    return stream;
  }

  @Override
  public void flushBuffer() throws IOException {
    sendBeforeMore(pending != null && pending.delivery().asText());
    super.flushBuffer();
  }

  /**
   * A page that is held back counts as committed if the response would be committed without the
   * cache.
   */
  @Override
  public boolean isCommitted() {
    return (pending != null && pending.delivery().commits()) || super.isCommitted();
  }

  @Override
  public void setStatus(int status) {
    if (pending == null || !pending.delivery().commits()) {
      super.setStatus(status);
    }
  }

  @Override
  public void reset() {
    super.reset();
    drop();
  }

  @Override
  public void resetBuffer() {
    super.resetBuffer();
    drop();
  }
}
