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

/**
 * The body of a page that is being rendered. It is <em>held</em> in a buffer while the page may be
 * stored. Once it is released, writes pass through to the real response.
 */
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

  /** Returns the held bytes, after flushing the writer into them. */
  byte[] bytes() throws IOException {
    drain();
    return held == null ? new byte[0] : held.toByteArray();
  }

  void clear() {
    if (held != null) {
      // Flush the writer first, or the chars in its buffer would reappear after the reset.
      unchecked(this::drain);
      held.reset();
      closed = false;
    }
  }

  /**
   * Stops holding, and sends the bytes. They go through the writer if the application used the
   * writer, since a response allows only one of writer and stream.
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
   * Stops holding, and drops whatever is written from now on, as a container does with a finished
   * reply.
   */
  void finish() {
    held = null;
    closed = true;
  }

  /**
   * Returns a writer into the body. Once the body passes through, the writer buffers nothing.
   *
   * @param isOfLocale whether the container chose the charset by the locale. Text other than ASCII
   *     then makes the page depend on the locale.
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

  /** Sends nothing while the page may still be stored, since every view flushes when it ends. */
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
        // checkError flushes too, but wrappers such as Spring Security's add their headers only on
        // a call of flush.
        writer.flush();
        // A PrintWriter reports a client that hung up in no other way.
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
    unchecked(() -> response.getOutputStream().setWriteListener(listener));
  }

  /** Runs I/O where the Servlet API allows no {@link IOException}. */
  static void unchecked(Closeable action) {
    try {
      action.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
