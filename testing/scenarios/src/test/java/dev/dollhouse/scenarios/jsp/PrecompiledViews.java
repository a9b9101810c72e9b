package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.site.Routes;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.jasper.compiler.JspUtil;

/** Pages that another site compiled, mapped as servlets, with every source file gone. */
final class PrecompiledViews extends ServletJspViews {
  private final URLClassLoader loader;
  private final List<String> pages;

  PrecompiledViews(Path classes, List<String> pages) throws IOException {
    loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
    this.pages = pages;
  }

  @Override
  void addServlet(ServletContext context, Routes routes) {
    super.addServlet(context, routes);
    try (Stream<Path> files = Files.walk(webRoot())) {
      for (Path source : files.filter(Files::isRegularFile).toList()) {
        Files.delete(source);
      }
      for (String page : pages) {
        String path = "/" + page + suffix();
        Class<?> servlet = loader.loadClass("org.apache.jsp." + JspUtil.makeJavaPackage(path));
        context.addServlet(page, servlet.asSubclass(Servlet.class)).addMapping(path);
      }
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    try {
      loader.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
