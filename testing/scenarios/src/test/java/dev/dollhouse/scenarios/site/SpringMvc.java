package dev.dollhouse.scenarios.site;

import jakarta.servlet.Filter;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.context.annotation.Configuration;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.context.support.GenericWebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.ViewResolver;
import org.springframework.web.servlet.config.annotation.EnableWebMvc;

/** Spring MVC in front of the site's routes, for any view technology. */
public final class SpringMvc implements AutoCloseable {
  private final GenericWebApplicationContext spring = new GenericWebApplicationContext();
  private final Class<?>[] components;

  /**
   * Creates the set-up.
   *
   * @param components more Spring components, whose filter beans are registered too
   */
  public SpringMvc(Class<?>... components) {
    this.components = components;
  }

  public GenericWebApplicationContext beans() {
    return spring;
  }

  public void install(ServletContext context, Routes routes, ViewResolver resolver) {
    spring.setServletContext(context);
    spring.registerBean("viewResolver", ViewResolver.class, () -> resolver);
    spring.registerBean(RoutesController.class, () -> new RoutesController(routes));
    var reader = new AnnotatedBeanDefinitionReader(spring);
    reader.register(Mvc.class);
    reader.register(components);
    spring.refresh();
    context.setAttribute(WebApplicationContext.ROOT_WEB_APPLICATION_CONTEXT_ATTRIBUTE, spring);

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
  static class Mvc {}

  @Controller
  record RoutesController(Routes routes) {
    @RequestMapping("/pages/**")
    ModelAndView page(HttpServletRequest request) throws ServletException {
      Routes.View view = routes.dispatch(request);
      return new ModelAndView(view.name(), view.model());
    }
  }
}
