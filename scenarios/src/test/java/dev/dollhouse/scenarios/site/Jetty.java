package dev.dollhouse.scenarios.site;

import jakarta.servlet.ServletContainerInitializer;
import java.nio.file.Path;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Embedded Jetty with sessions. */
public final class Jetty implements Container {
  private final Server server = new Server();

  @Override
  public int start(ServletContainerInitializer application, Path webRoot) throws Exception {
    var connector = new ServerConnector(server);
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    var context = new ServletContextHandler(CONTEXT_PATH, ServletContextHandler.SESSIONS);
    context.setClassLoader(getClass().getClassLoader());
    context.setBaseResourceAsPath(webRoot);
    context.addServletContainerInitializer(application);
    server.setHandler(context);
    server.start();
    return connector.getLocalPort();
  }

  @Override
  public void stop() throws Exception {
    server.stop();
  }
}
