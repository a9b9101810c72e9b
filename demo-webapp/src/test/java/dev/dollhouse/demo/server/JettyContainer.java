package dev.dollhouse.demo.server;

import java.nio.file.Path;
import org.eclipse.jetty.ee11.webapp.WebAppContext;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.server.handler.StatisticsHandler;

final class JettyContainer implements Container {
  private final Server server = new Server();
  private final ServerConnector connector = new ServerConnector(server);
  private final ContextHandlerCollection contexts = new ContextHandlerCollection();
  private final StatisticsHandler statistics = new StatisticsHandler(contexts);

  @Override
  public int start(int port) throws Exception {
    // The JSP compiler keeps an exception in a static field. Made during a request, its stack trace
    // would hold the WAR's classes for good.
    Class.forName("org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding");
    connector.setHost(HOST);
    connector.setPort(port);
    // Whoever connects before the WAR is deployed waits for it, and is not told 404.
    connector.setAccepting(false);
    server.addConnector(connector);
    server.setHandler(statistics);
    server.start();
    return connector.getLocalPort();
  }

  @Override
  public ClassLoader deploy(Path war) throws Exception {
    WebAppContext context = new WebAppContext(war.toString(), "/");
    context.setThrowUnavailableOnStartupException(true);
    context.setInitParameter("org.eclipse.jetty.servlet.Default.dirAllowed", "false");
    contexts.addHandler(context);
    context.start();
    contexts.manage(context);
    connector.setAccepting(true);
    return context.getClassLoader();
  }

  @Override
  public boolean isBusy() {
    return statistics.getRequestsActive() > 0;
  }

  @Override
  public void undeploy() throws Exception {
    Handler context = contexts.getHandlers().get(0);
    context.stop();
    contexts.removeHandler(context);
    context.destroy();
    // A connection remembers the last context that it served. Closing it is not enough, since a
    // selector remembers the last connection that it selected until it next wakes up.
    connector.getSelectorManager().stop();
    connector.getSelectorManager().start();
  }

  @Override
  public void stop() throws Exception {
    server.stop();
  }
}
