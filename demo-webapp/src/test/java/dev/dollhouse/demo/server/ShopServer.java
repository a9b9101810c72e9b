package dev.dollhouse.demo.server;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Serves the packaged WAR, for {@code scripts/demo} and for the tests. It is among the test sources
 * so that the containers stay out of the WAR.
 */
public final class ShopServer {
  private ShopServer() {}

  /** Takes {@code jetty} or {@code tomcat}, the path of the WAR, and a port. */
  public static void main(String[] args) throws Exception {
    open(args);
  }

  static Deployment open(String[] args) throws Exception {
    System.setProperty("org.slf4j.simpleLogger.log.org.eclipse.jetty", "warn");
    System.setProperty("org.slf4j.simpleLogger.log.org.apache", "warn");
    // Jetty's JSP engine misses three schemas that only XML validation, which is off, would use.
    System.setProperty(
        "org.slf4j.simpleLogger.log.org.apache.tomcat.util.descriptor.DigesterFactory", "error");
    System.setProperty("org.jboss.logging.provider", "slf4j");

    Container container = args[0].equals("tomcat") ? new TomcatContainer() : new JettyContainer();
    int port = listen(container, Integer.parseInt(args[2]));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(container)));
    try {
      Deployment deployment = new Deployment(container, Path.of(args[1]).toAbsolutePath());
      System.out.printf(
          "The shop is open at http://%s:%s/ (Ctrl-C stops it)%n", Container.HOST, port);
      if (isDevMode()) {
        System.out.printf("Its cache report is at http://%s:%s/_dollhouse%n", Container.HOST, port);
      }
      return deployment;
    } catch (Exception e) {
      container.stop(); // Or its threads would keep the process alive.
      throw e;
    }
  }

  /** The library is inside the WAR, out of reach, but has accepted this variable by now. */
  private static boolean isDevMode() {
    return System.getenv().getOrDefault("DOLLHOUSE_MODE", "").matches("(?i)\\s*dev.*");
  }

  private static int listen(Container container, int port) throws Exception {
    try {
      return container.start(port);
    } catch (IOException e) {
      Throwable reason = e.getCause() == null ? e : e.getCause();
      System.err.printf(
          "Cannot listen on %s:%s (%s). Choose another port, or any free one: PORT=0 scripts/demo%n",
          Container.HOST, port, reason.getMessage());
      System.exit(1);
      throw e;
    }
  }

  private static void stop(Container container) {
    try {
      container.stop();
    } catch (Exception e) {
      throw new IllegalStateException("The shop did not stop cleanly.", e);
    }
  }
}
