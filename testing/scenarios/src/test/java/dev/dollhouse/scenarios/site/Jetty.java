package dev.dollhouse.scenarios.site;

import jakarta.servlet.ServletContainerInitializer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Embedded Jetty with sessions. */
public final class Jetty implements Container {
  private final Server server = new Server();
  private final ServletContextHandler context =
      new ServletContextHandler(CONTEXT_PATH, ServletContextHandler.SESSIONS);
  private final List<HttpConfiguration.Customizer> customizers = new ArrayList<>();

  /**
   * Returns a server that sees every request as sent to {@code shop.test}, so that several nodes
   * have one host name, as they do behind a load balancer.
   */
  public static Jetty behindLoadBalancer() {
    var jetty = new Jetty();
    jetty.customizers.add((request, responseHeaders) -> withPublicHost(request));
    return jetty;
  }

  private static Request withPublicHost(Request request) {
    HttpURI uri = HttpURI.build(request.getHttpURI()).authority("shop.test", -1).asImmutable();
    HttpFields headers = HttpFields.build(request.getHeaders()).put("Host", uri.getAuthority());
    return new Request.Wrapper(Request.serveAs(request, uri)) {
      @Override
      public HttpFields getHeaders() {
        return headers;
      }
    };
  }

  public ServletContextHandler context() {
    return context;
  }

  @Override
  public int start(ServletContainerInitializer application, Path webRoot) throws Exception {
    var http = new HttpConfiguration();
    customizers.forEach(http::addCustomizer);
    var connector = new ServerConnector(server, new HttpConnectionFactory(http));
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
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
