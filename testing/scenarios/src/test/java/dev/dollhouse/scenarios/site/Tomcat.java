package dev.dollhouse.scenarios.site;

import jakarta.servlet.ServletContainerInitializer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardContext;
import org.springframework.util.FileSystemUtils;

/** Embedded Tomcat with sessions. */
public final class Tomcat implements Container {
  private final org.apache.catalina.startup.Tomcat server =
      new org.apache.catalina.startup.Tomcat();
  private Path base;

  @Override
  public int start(ServletContainerInitializer application, Path webRoot) throws Exception {
    base = Files.createTempDirectory("dollhouse-tomcat");
    // Tomcat keeps the first server's folder here, and would make it again for the next.
    System.clearProperty("catalina.home");
    server.setBaseDir(base.toString());
    var connector = new Connector();
    connector.setPort(0);
    connector.setProperty("address", "127.0.0.1");
    server.setConnector(connector);
    var context = (StandardContext) server.addContext(CONTEXT_PATH, webRoot.toString());
    context.setParentClassLoader(getClass().getClassLoader());
    context.setClearReferencesRmiTargets(false);
    context.setClearReferencesThreadLocals(false);
    context.addServletContainerInitializer(application, Set.of());
    server.start();
    return connector.getLocalPort();
  }

  @Override
  public void stop() throws Exception {
    server.stop();
    server.destroy();
    FileSystemUtils.deleteRecursively(base);
  }
}
