package dev.dollhouse.internal.web;

import dev.dollhouse.internal.block.LazyValue;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * Holds a view's text back while a lazy value in its model may still fail. Otherwise the container
 * would send the first few kilobytes, and it would be too late to answer the failure with, say, a
 * 404.
 */
final class HoldingResponse extends HttpServletResponseWrapper {
  private static final int MAX_CHARS = 1_000_000;

  private final Deque<LazyValue<?>> awaited = new ArrayDeque<>(0);

  /** Null unless a dispatch is in progress. */
  private @Nullable ServletRequest request;

  private @Nullable PrintWriter target;
  private @Nullable PrintWriter writer;
  private @Nullable StringBuilder held;
  private boolean begun;
  private boolean flushed;

  HoldingResponse(HttpServletResponse response) {
    super(response);
  }

  /** Returns the {@code HoldingResponse} that a response is or wraps, or null. */
  static @Nullable HoldingResponse in(ServletResponse response) {
    return Wrappers.find(HoldingResponse.class, response);
  }

  void begin(ServletRequest dispatched) {
    // Unwrapped, since the wrappers would record this class's look at the attributes as the
    // application's read.
    ServletRequest innermost = dispatched;
    while (innermost instanceof ServletRequestWrapper wrapper) {
      innermost = wrapper.getRequest();
    }
    request = innermost;
    drop();
  }

  /** Passes on what is held, and holds nothing more in this dispatch. */
  void end() {
    request = null;
    release();
  }

  private void release() {
    StringBuilder text = held;
    held = null;
    if (text != null && target != null) {
      target.write(text.toString());
      if (flushed) {
        target.flush();
      }
    }
  }

  /** Forgets what is held, since another reply takes its place. */
  void drop() {
    held = null;
    begun = false;
    flushed = false;
  }

  /** Returns the buffer that holds text back, or null if text should be passed straight on. */
  private @Nullable StringBuilder buffer() {
    ServletRequest current = request;
    if (!begun && current != null) {
      begun = true;
      findLazyValues(current);
      held = awaited.isEmpty() ? null : new StringBuilder(8192);
    }
    if (held != null) {
      while (!awaited.isEmpty() && awaited.getFirst().hasValue()) {
        awaited.removeFirst();
      }
      if (awaited.isEmpty() || held.length() > MAX_CHARS) {
        release();
      }
    }
    return held;
  }

  /**
   * Finds the lazy values among the request's attributes. A view has copied its model to those by
   * its first write. A handler that streams its own reply has not, so its text is never held.
   */
  private void findLazyValues(ServletRequest current) {
    awaited.clear();
    String type = getContentType();
    boolean isMarkup = type == null || type.contains("html") || type.contains("xml");
    if (isMarkup && !current.isAsyncStarted()) {
      for (Enumeration<String> names = current.getAttributeNames(); names.hasMoreElements(); ) {
        if (current.getAttribute(names.nextElement()) instanceof LazyValue<?> lazy) {
          awaited.add(lazy);
        }
      }
    }
  }

  /** Tells whether a flush has to wait, and if so notes it for later. */
  private boolean defersFlush() {
    boolean holds = target != null && buffer() != null;
    flushed |= holds;
    return holds;
  }

  @Override
  public PrintWriter getWriter() throws IOException {
    PrintWriter real = super.getWriter();
    if (!LazyValue.isInUse()) {
      return real;
    } else if (writer == null || real != target) {
      target = real;
      writer =
          new PrintWriter(new Text(real)) {
            @Override
            public boolean checkError() {
              return held == null && real.checkError();
            }
          };
    }
    return writer;
  }

  @Override
  public void flushBuffer() throws IOException {
    if (!defersFlush()) {
      super.flushBuffer();
    }
  }

  @Override
  public void resetBuffer() {
    super.resetBuffer();
    drop();
  }

  @Override
  public void reset() {
    super.reset();
    drop();
  }

  private final class Text extends Writer {
    private final PrintWriter real;

    Text(PrintWriter real) {
      this.real = real;
    }

    @Override
    public void write(char[] chars, int offset, int length) {
      StringBuilder buffer = buffer();
      if (buffer == null) {
        real.write(chars, offset, length);
      } else {
        buffer.append(chars, offset, length);
      }
    }

    @Override
    public void write(String text, int offset, int length) {
      StringBuilder buffer = buffer();
      if (buffer == null) {
        real.write(text, offset, length);
      } else {
        // StringBuilder copies a whole string in bulk, but a range of one char by char.
        buffer.append(text.substring(offset, offset + length));
      }
    }

    @Override
    public void flush() {
      if (!defersFlush()) {
        real.flush();
      }
    }

    @Override
    public void close() {
      end();
      real.close();
    }
  }
}
