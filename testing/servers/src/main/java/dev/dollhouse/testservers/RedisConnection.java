package dev.dollhouse.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.RedisInputStream;

/** A bare connection: it sends no greeting, so replies are alike on every version of Jedis. */
final class RedisConnection implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 10_000;

  private final Socket socket;

  @SuppressWarnings("AddressSelection") // The server listens on this one address.
  RedisConnection(int port) throws IOException {
    socket = new Socket(Ports.HOST, port);
    socket.setSoTimeout(TIMEOUT_MILLIS);
  }

  @SuppressWarnings("deprecation") // Its replacement is not in Jedis 6.0.
  @Nullable Object send(Object... words) throws IOException {
    var request = new ByteArrayOutputStream();
    request.writeBytes(("*" + words.length + "\r\n").getBytes(UTF_8));
    for (Object word : words) {
      byte[] bytes = word instanceof byte[] raw ? raw : word.toString().getBytes(UTF_8);
      request.writeBytes(("$" + bytes.length + "\r\n").getBytes(UTF_8));
      request.writeBytes(bytes);
      request.writeBytes("\r\n".getBytes(UTF_8));
    }
    request.writeTo(socket.getOutputStream());
    return Protocol.read(new RedisInputStream(socket.getInputStream()));
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
