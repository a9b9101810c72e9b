package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.mvc.InApplication;
import dev.dollhouse.internal.mvc.SpringContexts;
import dev.dollhouse.internal.read.Source;
import dev.dollhouse.internal.web.PageViews;
import jakarta.servlet.ServletContext;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.ITemplateEngine;
import org.thymeleaf.templateresolver.AbstractConfigurableTemplateResolver;

/**
 * Finds the template engine that a guest page's published reads refer to, on a node that has not
 * rendered that page. It looks among the application's beans and attributes, and the engines that
 * have rendered any other page.
 */
final class TemplateEngines {
  private static final String ATTRIBUTE = "dev.dollhouse.thymeleaf.engines";
  private static final boolean HAS_MVC =
      Frameworks.has("org.springframework.web.servlet.DispatcherServlet");

  private TemplateEngines() {}

  /** Notes the engine that renders a page. */
  static void add(PageViews page, IEngineConfiguration engine) {
    ServletContext application = page.application();
    if (application.getAttribute(ATTRIBUTE + nameOf(engine)) == null) {
      application.setAttribute(ATTRIBUTE + nameOf(engine), engine);
    }
  }

  /**
   * Returns a name that tells engines apart by where they find templates. It does not depend on an
   * engine's identity, so nodes can compare it.
   */
  static String nameOf(IEngineConfiguration engine) {
    return engine.getTemplateResolvers().stream()
        .map(
            each ->
                each instanceof AbstractConfigurableTemplateResolver files
                    ? each.getName() + ' ' + files.getPrefix() + '*' + files.getSuffix()
                    : each.getName())
        .toList()
        .toString();
  }

  /**
   * Returns the engine with this name, and throws if there is none. If only one engine has
   * Dollhouse's dialect, the name is not checked, since it may hold a folder that differs between
   * nodes.
   */
  static IEngineConfiguration find(Source page, String name) {
    ServletContext application = InApplication.of(page);
    Stream<Object> attributes =
        Collections.list(application.getAttributeNames()).stream().map(application::getAttribute);
    List<IEngineConfiguration> engines =
        Stream.concat(
                attributes,
                HAS_MVC ? SpringContexts.beansIn(application, ITemplateEngine.class) : Stream.of())
            .map(each -> each instanceof ITemplateEngine engine ? engine.getConfiguration() : each)
            .filter(IEngineConfiguration.class::isInstance)
            .map(IEngineConfiguration.class::cast)
            .filter(engine -> TemplateHooks.of(engine) != null)
            .distinct()
            .toList();
    return engines.stream()
        .filter(engine -> engines.size() == 1 || nameOf(engine).equals(name))
        .findFirst()
        .orElseThrow();
  }
}
