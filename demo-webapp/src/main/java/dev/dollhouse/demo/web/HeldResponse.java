package dev.dollhouse.demo.web;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.ByteArrayOutputStream;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.PrintWriter;

/**
 * Keeps the body in memory until {@link #release}, so that a header can still be added after a
 * flush, a forward, or more output than the container would buffer.
 */
final class HeldResponse extends HttpServletResponseWrapper {
  private final CharArrayWriter text = new CharArrayWriter();
  private final PrintWriter writer = new PrintWriter(text);
  private final HeldBytes stream = new HeldBytes();

  HeldResponse(HttpServletResponse response) {
    super(response);
  }

  /** Writes what is held to the real response. */
  void release() throws IOException {
    if (text.size() > 0) {
      text.writeTo(super.getWriter());
    } else if (stream.bytes.size() > 0) {
      stream.bytes.writeTo(super.getOutputStream());
    }
    discard();
  }

  @Override
  public PrintWriter getWriter() throws IOException {
    super.getWriter(); // The container settles the charset, and refuses a mix of text and bytes.
    return writer;
  }

  @Override
  public ServletOutputStream getOutputStream() throws IOException {
    super.getOutputStream();
    return stream;
  }

  @Override
  public void flushBuffer() {}

  @Override
  public void resetBuffer() {
    super.resetBuffer();
    discard();
  }

  @Override
  public void reset() {
    super.reset();
    discard();
  }

  private void discard() {
    text.reset();
    stream.bytes.reset();
  }

  private static final class HeldBytes extends ServletOutputStream {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    @Override
    public void write(int value) {
      bytes.write(value);
    }

    @Override
    public void write(byte[] values, int offset, int length) {
      bytes.write(values, offset, length);
    }

    @Override
    public boolean isReady() {
      return true;
    }

    @Override
    public void setWriteListener(WriteListener listener) {
      throw new IllegalStateException("The shop's requests are not asynchronous.");
    }
  }
}
