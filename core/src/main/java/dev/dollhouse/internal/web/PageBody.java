package dev.dollhouse.internal.web;

import com.google.common.base.CharMatcher;
import dev.dollhouse.internal.block.BlockRender;
import dev.dollhouse.internal.block.LocaleUse;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/** The bytes of a page: held back at first, and passed through once released. */
final class PageBody extends ServletOutputStream {
  private final HttpServletResponse response;
  private final PageRender render;
  private @Nullable ByteArrayOutputStream held = new ByteArrayOutputStream(8192);
  private @Nullable OutputStreamWriter encoder;
  private boolean draining;
  private boolean begun;
  private boolean closed;
  private boolean flushed;

  PageBody(HttpServletResponse response, PageRender render) {
    this.response = response;
    this.render = render;
  }

  boolean isHeld() {
    return held != null;
  }

  boolean wasFlushed() {
    return flushed;
  }

  boolean isClosed() {
    return closed;
  }

  int size() {
    return held == null ? 0 : held.size();
  }

  /** Returns all that is held, with what the writer has not encoded yet. */
  byte[] bytes() throws IOException {
    drain();
    return held == null ? new byte[0] : held.toByteArray();
  }

  void clear() {
    if (held != null) {
      // Emptied first, since the writer would otherwise bring its last chars back.
      quietly(this::drain);
      held.reset();
      closed = false;
    }
  }

  /**
   * Sends the bytes the way that the application wrote them, since a response has one or the other.
   */
  void release(byte[] bytes) throws IOException {
    held = null;
    if (bytes.length > 0 && encoder != null) {
      response.getWriter().write(new String(bytes, encoder.getEncoding()));
    } else if (bytes.length > 0) {
      response.getOutputStream().write(bytes);
    }
  }

  boolean passesThrough() {
    return held == null && !closed;
  }

  void forgetWriter() {
    encoder = null;
    begun = false;
  }

  /**
   * Holds nothing more, and drops what is written from now on, as a container does with a finished
   * reply.
   */
  void finish() {
    held = null;
    closed = true;
  }

  /**
   * Returns a writer that keeps nothing to itself once the body passes through.
   *
   * @param isOfLocale whether the container chooses the charset by the locale, so that anything but
   *     ASCII may come out differently in another
   */
  Writer writer(String charset, boolean isOfLocale) throws IOException {
    var encoding = new OutputStreamWriter(this, charset);
    encoder = encoding;
    return new Writer() {
      @Override
      public void write(char[] chars, int offset, int length) throws IOException {
        if (!begun) {
          check();
        }
        if (passesThrough()) {
          response.getWriter().write(chars, offset, length);
        } else if (held != null) {
          if (isOfLocale
              && !CharMatcher.ascii().matchesAllOf(CharBuffer.wrap(chars, offset, length))) {
            render.views.locale().use(LocaleUse.Format.ANY);
          }
          encoding.write(chars, offset, length);
          if (size() > BlockRender.MAX_ENTRY_BYTES) {
            check();
          }
        }
      }

      @Override
      public void flush() throws IOException {
        PageBody.this.flush();
      }

      @Override
      public void close() throws IOException {
        PageBody.this.close();
      }
    };
  }

  private void drain() throws IOException {
    if (encoder != null && !draining) {
      draining = true;
      try {
        encoder.flush();
      } finally {
        draining = false;
      }
    }
  }

  private void check() throws IOException {
    begun = true;
    if (held != null) {
      render.streamIfUnstorable();
    }
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (closed) {
      return;
    } else if (encoder == null && !begun) {
      check();
    }
    if (held == null) {
      response.getOutputStream().write(bytes, offset, length);
      return;
    }
    held.write(bytes, offset, length);
    if (encoder == null && held.size() > BlockRender.MAX_ENTRY_BYTES) {
      check();
    }
  }

  /** Views flush when they end, so a flush sends nothing while the page may still be stored. */
  @Override
  public void flush() throws IOException {
    if (!draining && !closed) {
      flushed = true;
      drain();
      check();
      if (held == null && encoder == null) {
        response.flushBuffer();
      } else if (held == null) {
        PrintWriter writer = response.getWriter();
        // Wrappers such as Spring Security's add their headers on a flush, and not on the check.
        writer.flush();
        // That is the only way in which a writer tells of a client that hung up.
        if (writer.checkError()) {
          throw new IOException("The client has gone");
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    drain();
    if (passesThrough()) {
      (encoder != null ? response.getWriter() : response.getOutputStream()).close();
    }
    closed = true;
  }

  @Override
  public boolean isReady() {
    try {
      return held != null || response.getOutputStream().isReady();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void setWriteListener(WriteListener listener) {
    quietly(() -> response.getOutputStream().setWriteListener(listener));
  }

  /** Runs I/O where the Servlet API allows no {@link IOException}. */
  static void quietly(Closeable action) {
    try {
      action.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
