package dev.dollhouse.scenarios.thymeleaf;

import dev.dollhouse.scenarios.site.Routes;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.context.support.GenericWebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.EnableWebMvc;
import org.thymeleaf.dialect.IDialect;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;

/** Thymeleaf with SpEL, under Spring MVC. */
public final class SpringViews extends ThymeleafViews {
  private final GenericWebApplicationContext spring = new GenericWebApplicationContext();
  private final Class<?>[] components;

  /** Takes further Spring components. Dialects and filters among their beans are registered. */
  public SpringViews(String folder, Class<?>... components) {
    super(folder, new SpringTemplateEngine());
    this.components = components;
  }

  @Override
  void addServlet(ServletContext context, Routes routes) {
    spring.setServletContext(context);
    spring.registerBean(SpringTemplateEngine.class, () -> (SpringTemplateEngine) engine());
    spring.registerBean(RoutesController.class, () -> new RoutesController(routes));
    var reader = new AnnotatedBeanDefinitionReader(spring);
    reader.register(Mvc.class);
    reader.register(components);
    spring.refresh();
    context.setAttribute(WebApplicationContext.ROOT_WEB_APPLICATION_CONTEXT_ATTRIBUTE, spring);

    spring.getBeansOfType(IDialect.class).values().forEach(engine()::addDialect);
    spring
        .getBeansOfType(Filter.class)
        .forEach(
            (name, filter) ->
                context.addFilter(name, filter).addMappingForUrlPatterns(null, false, "/*"));
    var dispatcher = context.addServlet("dispatcher", new DispatcherServlet(spring));
    dispatcher.addMapping("/");
    dispatcher.setLoadOnStartup(1);
  }

  @Override
  public void close() {
    spring.close();
  }

  @Configuration(proxyBeanMethods = false)
  @EnableWebMvc
  static class Mvc {
    @Bean
    ThymeleafViewResolver viewResolver(SpringTemplateEngine engine) {
      var resolver = new ThymeleafViewResolver();
      resolver.setTemplateEngine(engine);
      resolver.setCharacterEncoding("UTF-8");
      return resolver;
    }
  }

  @Controller
  record RoutesController(Routes routes) {
    @RequestMapping("/pages/**")
    ModelAndView page(HttpServletRequest request) throws ServletException {
      Routes.View view = routes.dispatch(request);
      return new ModelAndView(view.name(), view.model());
    }
  }
}
