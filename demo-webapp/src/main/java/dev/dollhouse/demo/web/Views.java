package dev.dollhouse.demo.web;

import dev.dollhouse.demo.catalog.Category;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.templateresolver.WebApplicationTemplateResolver;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** Renders the templates in {@code WEB-INF/templates}. Their variables are request attributes. */
public final class Views {
  private final TemplateEngine engine = new TemplateEngine();
  private final JakartaServletWebApplication application;

  public Views(ServletContext context) {
    application = JakartaServletWebApplication.buildApplication(context);
    WebApplicationTemplateResolver templates = new WebApplicationTemplateResolver(application);
    templates.setPrefix("/WEB-INF/templates/");
    templates.setSuffix(".html");
    templates.setCharacterEncoding("UTF-8");
    engine.setTemplateResolver(templates);
    engine.addDialect(new CacheDialect()); // All the set-up that Dollhouse needs.
  }

  public void render(String template, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    request.setAttribute("categories", List.of(Category.values()));
    request.setAttribute("user", request.getRemoteUser());
    request.setAttribute("admin", request.isUserInRole("admin"));

    // Given a writer, Thymeleaf would flush it, and it would be too late to add Server-Timing.
    String html =
        engine.process(
            template, new WebContext(application.buildExchange(request, response), Locale.US));
    response.setContentType("text/html;charset=UTF-8");
    response.getWriter().write(html);
  }
}
