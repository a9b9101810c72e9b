package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.jsp.JspInitializer;
import dev.dollhouse.scenarios.site.Routes;
import dev.dollhouse.scenarios.site.Views;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.eclipse.jetty.ee11.apache.jsp.JettyJasperInitializer;
import org.eclipse.jetty.ee11.jsp.JettyJspServlet;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Jasper with JSTL and Dollhouse's tags, looking for edits on every request. */
abstract class JspViews implements Views {
  private static final String CLASSES = "WEB-INF/work";

  private Path webRoot;

  /** Maps the servlet that passes requests on to the pages. */
  abstract void addServlet(ServletContext context, Routes routes);

  final Path webRoot() {
    return webRoot;
  }

  /** Returns the class-path root of the pages that Jasper has compiled so far. */
  final Path classes() {
    return webRoot.resolve(CLASSES);
  }

  @Override
  public final String folder() {
    return "blocks/jsp";
  }

  @Override
  public final String suffix() {
    return ".jsp";
  }

  @Override
  public final void install(ServletContext context, Path webRoot, Routes routes)
      throws ServletException {
    this.webRoot = webRoot;
    try {
      Files.createDirectories(classes());
      context.setAttribute("org.eclipse.jetty.tlds", tagLibraries());
    } catch (IOException e) {
      throw new ServletException(e);
    }
    var jasper = context.addServlet("jsp", JettyJspServlet.class);
    jasper.setInitParameter("scratchdir", classes().toString());
    jasper.setInitParameter("modificationTestInterval", "0");
    jasper.addMapping("*.jsp");
    jasper.setLoadOnStartup(0);
    new JettyJasperInitializer().onStartup(Set.of(), context);
    new JspInitializer().onStartup(Set.of(), context);
    addServlet(context, routes);
  }

  /** Moves the file's time on, since two writes may fall within one tick of the file system. */
  @Override
  public final void reload(Path template) throws IOException {
    Instant written = Files.getLastModifiedTime(template).toInstant();
    Files.setLastModifiedTime(template, FileTime.from(written.plusSeconds(2)));
  }

  private static List<URL> tagLibraries() throws IOException {
    var urls = new ArrayList<URL>();
    for (Resource tld :
        new PathMatchingResourcePatternResolver().getResources("classpath*:META-INF/*.tld")) {
      urls.add(tld.getURL());
    }
    return urls;
  }
}
