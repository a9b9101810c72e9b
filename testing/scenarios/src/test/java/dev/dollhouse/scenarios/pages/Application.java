package dev.dollhouse.scenarios.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.FakeClock;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A web application with page rules on a fake clock, in a running container. */
final class Application implements AutoCloseable {
  final FakeClock clock = new FakeClock();
  final FragmentCache cache;
  final Path webRoot;
  final int port;
  private final Container container;

  /** Registers filters and servlets, Dollhouse's among them. */
  @FunctionalInterface
  interface Setup {
    void install(ServletContext context, FragmentCache cache) throws ServletException;
  }

  Application(Container container, Consumer<FragmentCache.Builder> settings, Setup setup)
      throws Exception {
    this.container = container;
    FragmentCache.Builder builder = FragmentCache.builder().clock(clock).release("1");
    settings.accept(builder);
    cache = builder.build();
    webRoot = Files.createTempDirectory("dollhouse-pages");
    port = container.start((classes, context) -> setup.install(context, cache), webRoot);
  }

  static HttpServlet servlet(Handler handler) {
    return new HttpServlet() {
      @Override
      protected void service(HttpServletRequest request, HttpServletResponse response)
          throws IOException, ServletException {
        try {
          handler.handle(request, response);
        } catch (IOException | ServletException | RuntimeException e) {
          throw e;
        } catch (Exception e) {
          throw new ServletException(e);
        }
      }
    };
  }

  Browser guest() {
    return new Browser(port);
  }

  /** Sends a request on a connection of its own. */
  Socket send(String method, String path, String... headers) throws IOException {
    var socket = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
    socket.setSoTimeout(10_000);
    var request = new StringBuilder(method + " " + Container.CONTEXT_PATH + path + " HTTP/1.1\r\n");
    request.append("Host: 127.0.0.1:").append(port).append("\r\n");
    Stream.of(headers).forEach(header -> request.append(header).append("\r\n"));
    socket.getOutputStream().write(request.append("\r\n").toString().getBytes(UTF_8));
    return socket;
  }

  /** Returns a reply as it came over the wire, for what the JDK's client cannot do. */
  String wire(String path, String... headers) throws IOException {
    try (Socket socket = send("GET", path, headers)) {
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() throws Exception {
    container.stop();
    cache.close();
    FileSystemUtils.deleteRecursively(webRoot);
  }
}
