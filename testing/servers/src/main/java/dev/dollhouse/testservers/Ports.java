package dev.dollhouse.testservers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Free loopback ports. They lie below the range that the system gives to outgoing connections, so
 * no client takes the port of a server that is being restarted.
 */
final class Ports {
  static final String HOST = "127.0.0.1";
  private static final int FIRST = 15_000;
  private static final int COUNT = 15_000;

  private static int offset = ThreadLocalRandom.current().nextInt(COUNT);

  private Ports() {}

  @SuppressWarnings("AddressSelection") // Servers listen on this one address.
  static synchronized int next() {
    IOException refusal = null;
    for (int attempt = 0; attempt < 100; attempt++) {
      offset = (offset + 1) % COUNT;
      try (var socket = new ServerSocket(FIRST + offset, 1, InetAddress.getByName(HOST))) {
        return socket.getLocalPort();
      } catch (IOException e) {
        refusal = e;
      }
    }
    throw new IllegalStateException("Found no free port", refusal);
  }
}
