package dev.dollhouse.benchmarks.servlet;

import jakarta.servlet.Servlet;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.Globals;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Wrapper;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;
import org.apache.jasper.servlet.JasperInitializer;
import org.apache.jasper.servlet.JspServlet;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** A Tomcat with a JSP. Requests are handed straight to its JSP servlet, or sent over HTTP. */
public final class Container implements AutoCloseable {
  public static final String PAGE = "/catalog.jsp";

  /** Held here because a logger that is collected forgets its level. */
  private static final Logger TOMCAT_LOG = Logger.getLogger("org.apache");

  private final Tomcat tomcat = new Tomcat();
  private final Path folder;
  private final Path root;
  private final ServletContext context;
  private final Wrapper registration;
  private final Servlet jasper;

  public Container(String page, List<ServletContainerInitializer> initializers) {
    this(page, initializers, null);
  }

  /** Also takes a folder of class files, which it moves to {@code WEB-INF/classes}. */
  public Container(
      String page, List<ServletContainerInitializer> initializers, @Nullable Path classes) {
    TOMCAT_LOG.setLevel(Level.WARNING);
    try {
      folder = Files.createTempDirectory("dollhouse-bench");
      root = Files.createDirectory(folder.resolve("root"));
      Files.writeString(root.resolve(PAGE.substring(1)), page);
      if (classes != null) {
        Files.move(classes, Files.createDirectory(root.resolve("WEB-INF")).resolve("classes"));
      }
      // Otherwise Tomcat creates the folder of the previous container again.
      System.setProperty(Globals.CATALINA_HOME_PROP, folder.toString());
      tomcat.setBaseDir(folder.toString());
      registration = deploy(tomcat, root, initializers);
      tomcat.start();
      jasper = registration.allocate();
      context = jasper.getServletConfig().getServletContext();
    } catch (IOException | LifecycleException | ServletException e) {
      throw new IllegalStateException("Tomcat did not start", e);
    }
  }

  /** Adds another JSP, at a path that starts with a slash. */
  public void add(String path, String page) {
    try {
      Files.writeString(root.resolve(path.substring(1)), page);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ServletContext context() {
    return context;
  }

  /** Returns the servlet that compiles the page on its first request, and then runs it. */
  public Servlet jasper() {
    return jasper;
  }

  /** Ends a forward as Tomcat did before version 11, by closing the response that it was given. */
  public void closeWrappersAfterForward() {
    ((Context) tomcat.getHost().findChild("")).setSuspendWrappedResponseAfterForward(false);
  }

  /** Starts to serve HTTP on a free loopback port, and never ends a connection for its age. */
  public InetSocketAddress listen(boolean compress) {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    Connector connector = new Connector();
    connector.setPort(0);
    connector.setProperty("address", loopback.getHostAddress());
    connector.setProperty("maxKeepAliveRequests", "-1");
    connector.setProperty("compression", compress ? "on" : "off");
    tomcat.getService().addConnector(connector);
    return new InetSocketAddress(loopback, connector.getLocalPort());
  }

  @Override
  public void close() {
    try {
      registration.deallocate(jasper);
      tomcat.stop();
      tomcat.destroy();
      FileSystemUtils.deleteRecursively(folder);
    } catch (IOException | LifecycleException | ServletException e) {
      throw new IllegalStateException("Tomcat did not stop cleanly", e);
    }
  }

  private static Wrapper deploy(
      Tomcat tomcat, Path root, List<ServletContainerInitializer> initializers) {
    StandardContext application = (StandardContext) tomcat.addContext("", root.toString());
    application.setParentClassLoader(Container.class.getClassLoader());
    // These leak checks only warn that the JDK's internals are closed to them.
    application.setClearReferencesThreadLocals(false);
    application.setClearReferencesRmiTargets(false);
    application.addServletContainerInitializer(new JasperInitializer(), null);
    initializers.forEach(each -> application.addServletContainerInitializer(each, null));

    Wrapper servlet = Tomcat.addServlet(application, "jsp", JspServlet.class.getName());
    // As in production. In development every request takes a lock to look for edits.
    servlet.addInitParameter("development", "false");
    application.addServletMapping("*.jsp", "jsp");
    return servlet;
  }
}
