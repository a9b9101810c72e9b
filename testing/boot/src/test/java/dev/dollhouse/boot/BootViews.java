package dev.dollhouse.boot;

import dev.dollhouse.scenarios.site.Routes;
import dev.dollhouse.scenarios.site.Views;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.file.Path;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.context.support.WebApplicationContextUtils;
import org.springframework.web.servlet.ModelAndView;
import org.thymeleaf.TemplateEngine;

/** Thymeleaf and Spring MVC as Boot sets them up. */
final class BootViews implements Views {
  private ServletContext context;

  @Override
  public String folder() {
    return "blocks/thymeleaf";
  }

  @Override
  public String suffix() {
    return ".html";
  }

  @Override
  public void install(ServletContext context, Path webRoot, Routes routes) {
    this.context = context;
    context.setAttribute(Routes.class.getName(), routes);
  }

  @Override
  public void reload(Path template) {
    WebApplicationContextUtils.getRequiredWebApplicationContext(context)
        .getBean(TemplateEngine.class)
        .clearTemplateCache();
  }

  @Controller
  static class Pages {
    @RequestMapping("/pages/**")
    ModelAndView page(HttpServletRequest request) throws ServletException {
      var routes = (Routes) request.getServletContext().getAttribute(Routes.class.getName());
      Routes.View view = routes.dispatch(request);
      return new ModelAndView(view.name(), view.model());
    }
  }
}
