package dev.dollhouse.scenarios.pages;

import dev.dollhouse.jsp.JspInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.jasper.servlet.JasperInitializer;
import org.apache.jasper.servlet.JspServlet;
import org.apache.tomcat.JarScanner;
import org.apache.tomcat.util.scan.StandardJarScanner;

/** JSP for an embedded container of either kind. It looks for edits on every request. */
final class Jasper {
  private Jasper() {}

  /**
   * Puts the named tag libraries in WEB-INF, which is much quicker than scanning the class path.
   */
  static void install(ServletContext context, String... libraries) throws ServletException {
    Path folder = Path.of(context.getRealPath("/"), "WEB-INF");
    try {
      Files.createDirectories(folder.resolve("work"));
      for (String library : libraries) {
        try (InputStream tld = Jasper.class.getResourceAsStream("/META-INF/" + library + ".tld")) {
          Files.copy(tld, folder.resolve(library + ".tld"));
        }
      }
    } catch (IOException e) {
      throw new ServletException(e);
    }
    var scanner = new StandardJarScanner();
    scanner.setScanClassPath(false);
    context.setAttribute(JarScanner.class.getName(), scanner);

    var jasper = context.addServlet("jsp", new JspServlet());
    jasper.setInitParameter("scratchdir", folder.resolve("work").toString());
    jasper.setInitParameter("modificationTestInterval", "0");
    jasper.addMapping("*.jsp");
    new JasperInitializer().onStartup(Set.of(), context);
    new JspInitializer().onStartup(Set.of(), context);
  }
}
