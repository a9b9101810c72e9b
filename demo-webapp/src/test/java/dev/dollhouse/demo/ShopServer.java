package dev.dollhouse.demo;

import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.jetty.ee11.webapp.WebAppContext;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/**
 * Deploys the packaged WAR on Jetty, for {@code scripts/demo} and for the tests. It is among the
 * test sources so that Jetty stays out of the WAR.
 */
public final class ShopServer {
  private static final String HOST = "127.0.0.1";

  private ShopServer() {}

  /** Takes the path of the WAR and a port. */
  public static void main(String[] args) throws Exception {
    System.setProperty("org.slf4j.simpleLogger.log.org.eclipse.jetty", "warn");
    System.setProperty("org.jboss.logging.provider", "slf4j");

    Server server = new Server();
    ServerConnector connector = new ServerConnector(server);
    connector.setHost(HOST);
    connector.setPort(Integer.parseInt(args[1]));
    server.addConnector(connector);
    try {
      connector.open();
    } catch (IOException e) {
      Throwable reason = e.getCause() == null ? e : e.getCause();
      System.err.printf(
          "Cannot listen on %s:%s (%s). Choose another port, or any free one: PORT=0 scripts/demo%n",
          HOST, args[1], reason.getMessage());
      System.exit(1);
    }

    WebAppContext shop = new WebAppContext(Path.of(args[0]).toAbsolutePath().toString(), "/");
    shop.setThrowUnavailableOnStartupException(true);
    shop.setInitParameter("org.eclipse.jetty.servlet.Default.dirAllowed", "false");
    server.setHandler(shop);
    server.setStopAtShutdown(true);
    server.start();
    System.out.printf(
        "The shop is open at http://%s:%s/ (Ctrl-C stops it)%n", HOST, connector.getLocalPort());
    server.join();
  }
}
