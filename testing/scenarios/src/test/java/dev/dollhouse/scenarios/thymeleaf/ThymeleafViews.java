package dev.dollhouse.scenarios.thymeleaf;

import dev.dollhouse.scenarios.site.Routes;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.ServletContext;
import java.nio.file.Path;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.templateresolver.FileTemplateResolver;

/** What Thymeleaf's set-up has in common with and without Spring. */
abstract class ThymeleafViews implements Views {
  private final String folder;
  private final TemplateEngine engine;

  ThymeleafViews(String folder, TemplateEngine engine) {
    this.folder = folder;
    this.engine = engine;
  }

  /** Maps the servlet that renders with the configured engine. */
  abstract void addServlet(ServletContext context, Routes routes);

  final TemplateEngine engine() {
    return engine;
  }

  @Override
  public final String folder() {
    return folder;
  }

  @Override
  public final String suffix() {
    return ".html";
  }

  @Override
  public final void install(ServletContext context, Path webRoot, Routes routes) {
    var resolver = new FileTemplateResolver();
    resolver.setPrefix(webRoot + "/");
    resolver.setSuffix(suffix());
    resolver.setCharacterEncoding("UTF-8");
    engine.setTemplateResolver(resolver);
    engine.addDialect(new CacheDialect());
    engine.addDialect(new SiteDialect());
    addServlet(context, routes);
  }

  @Override
  public final void reload(Path template) {
    engine.clearTemplateCache();
  }
}
