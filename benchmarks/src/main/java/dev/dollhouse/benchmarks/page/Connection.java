package dev.dollhouse.benchmarks.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * One keep-alive connection to Tomcat. To cost little beside the server, it reads a reply into
 * native memory and looks only for its end. The body is copied and inflated only for checks.
 */
final class Connection implements Closeable {
  private static final int LARGEST_REPLY = 8 << 20;
  private static final int LINE_END = 2;
  private static final int BLANK_LINE = 0x0d0a0d0a;
  private static final String LENGTH = "\r\nContent-Length: ";

  private final ByteBuffer[] requests =
      Stream.of(Call.values()).map(Call::encoded).toArray(ByteBuffer[]::new);
  private final ByteBuffer reply = ByteBuffer.allocateDirect(LARGEST_REPLY);
  private final SocketChannel socket;
  private String head = "";

  Connection(InetSocketAddress server) throws IOException {
    socket = SocketChannel.open(server);
    socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
  }

  /** Returns the size of the body as it was sent, or throws if its status is not 200. */
  int send(Call call) throws IOException {
    request(call);
    return receive(call);
  }

  /** The first half of {@link #send}. */
  @SuppressWarnings("EnumOrdinal") // The array was filled in the same order.
  void request(Call call) throws IOException {
    ByteBuffer request = requests[call.ordinal()].rewind();
    while (request.hasRemaining()) {
      socket.write(request);
    }
  }

  /** The second half. */
  int receive(Call call) throws IOException {
    reply.clear();
    head = readHead();
    if (!head.startsWith("HTTP/1.1 200")) {
      throw new IOException(call + " was answered with\n" + head);
    }
    return readBody((start, length) -> {});
  }

  /** Returns the last reply's status line and headers. */
  String head() {
    return head;
  }

  boolean wasCompressed() {
    return head.contains("\r\nContent-Encoding: gzip\r\n");
  }

  /** Returns the last reply's body as a browser would see it. */
  String text() throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    readBody((start, length) -> body.writeBytes(copy(start, length)));
    if (!wasCompressed()) {
      return body.toString(UTF_8);
    }
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(body.toByteArray()))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private String readHead() throws IOException {
    int end = Integer.BYTES;
    await(end);
    while (reply.getInt(end - Integer.BYTES) != BLANK_LINE) {
      await(++end);
    }
    return new String(copy(0, end), ISO_8859_1);
  }

  private int readBody(Parts parts) throws IOException {
    int header = head.indexOf(LENGTH);
    if (header < 0) {
      return readChunks(parts);
    }
    int digits = header + LENGTH.length();
    int length = Integer.parseInt(head, digits, head.indexOf('\r', digits), 10);
    await(head.length() + length);
    parts.accept(head.length(), length);
    return length;
  }

  private int readChunks(Parts parts) throws IOException {
    int at = head.length();
    int total = 0;
    int length;
    do {
      length = 0;
      for (await(at + 1); reply.get(at) != '\r'; await(at + 1)) {
        length = length * 16 + Character.digit(reply.get(at++), 16);
      }
      int start = at + LINE_END;
      at = start + length + LINE_END;
      await(at);
      parts.accept(start, length);
      total += length;
    } while (length > 0);
    return total;
  }

  /** Reads until this many bytes of the reply have arrived. */
  private void await(int bytes) throws IOException {
    while (reply.position() < bytes) {
      if (socket.read(reply) <= 0) {
        throw new EOFException("The reply ended early, or is over " + LARGEST_REPLY + " bytes");
      }
    }
  }

  private byte[] copy(int start, int length) {
    byte[] bytes = new byte[length];
    reply.get(start, bytes);
    return bytes;
  }

  /** Receives the position of each part of the body within the reply. */
  private interface Parts {
    void accept(int start, int length);
  }
}
