package dev.dollhouse.scenarios.thymeleaf;

import dev.dollhouse.scenarios.site.Routes;
import dev.dollhouse.scenarios.site.SpringMvc;
import jakarta.servlet.ServletContext;
import org.thymeleaf.dialect.IDialect;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;

/** Thymeleaf with SpEL, under Spring MVC. */
public final class SpringViews extends ThymeleafViews {
  private final SpringMvc mvc;

  /** Takes further Spring components. Dialects and filters among their beans are registered. */
  public SpringViews(String folder, Class<?>... components) {
    super(folder, new SpringTemplateEngine());
    mvc = new SpringMvc(components);
  }

  @Override
  void addServlet(ServletContext context, Routes routes) {
    var engine = (SpringTemplateEngine) engine();
    var resolver = new ThymeleafViewResolver();
    resolver.setTemplateEngine(engine);
    resolver.setCharacterEncoding("UTF-8");
    mvc.beans().registerBean(SpringTemplateEngine.class, () -> engine);
    mvc.install(context, routes, resolver);
    mvc.beans().getBeansOfType(IDialect.class).values().forEach(engine::addDialect);
  }

  @Override
  public void close() {
    mvc.close();
  }
}
