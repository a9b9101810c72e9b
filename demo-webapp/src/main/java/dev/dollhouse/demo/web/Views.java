package dev.dollhouse.demo.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dollhouse.demo.catalog.Category;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.templateresolver.WebApplicationTemplateResolver;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** Renders Thymeleaf templates and JSP pages. Their variables are request attributes. */
public final class Views {
  /** Room for the longest list, so that its timing can still be added when it ends. */
  private static final int JSP_BUFFER_BYTES = 128 * 1024;

  private final TemplateEngine engine = new TemplateEngine();
  private final JakartaServletWebApplication application;

  public Views(ServletContext context) {
    application = JakartaServletWebApplication.buildApplication(context);
    WebApplicationTemplateResolver templates = new WebApplicationTemplateResolver(application);
    templates.setPrefix("/WEB-INF/templates/");
    templates.setSuffix(".html");
    templates.setCharacterEncoding("UTF-8");
    engine.setTemplateResolver(templates);
    engine.addDialect(new CacheDialect()); // All the set-up that Thymeleaf needs.
  }

  /** Renders a Thymeleaf template from {@code WEB-INF/templates}. */
  public void render(String template, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    prepare(request, response);
    WebContext variables = new WebContext(application.buildExchange(request, response), Locale.US);
    byte[] page = engine.process(template, variables).getBytes(UTF_8);
    response.setContentLength(page.length);
    response.getOutputStream().write(page);
  }

  /** Renders a page from {@code WEB-INF/jsp}. The tags need no set-up at all. */
  public void forwardToJsp(String page, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    prepare(request, response);
    response.setBufferSize(JSP_BUFFER_BYTES);
    request.getRequestDispatcher("/WEB-INF/jsp/" + page + ".jsp").forward(request, response);
  }

  private static void prepare(HttpServletRequest request, HttpServletResponse response) {
    request.setAttribute("categories", List.of(Category.values()));
    // A block that reads `signedIn` has two entries. A block that reads `user` has one per user.
    request.setAttribute("signedIn", request.getRemoteUser() != null);
    request.setAttribute("user", request.getRemoteUser());
    request.setAttribute("admin", request.isUserInRole("admin"));
    response.setContentType("text/html;charset=UTF-8");
    TimedResponse.viewStarts(request);
  }
}
