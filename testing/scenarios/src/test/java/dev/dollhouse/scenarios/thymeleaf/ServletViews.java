package dev.dollhouse.scenarios.thymeleaf;

import dev.dollhouse.scenarios.site.Routes;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** Thymeleaf with OGNL, on a plain servlet. */
public final class ServletViews extends ThymeleafViews {
  public ServletViews(String folder) {
    super(folder, new TemplateEngine());
  }

  @Override
  void addServlet(ServletContext context, Routes routes) {
    var application = JakartaServletWebApplication.buildApplication(context);
    var servlet =
        new HttpServlet() {
          @Override
          protected void service(HttpServletRequest request, HttpServletResponse response)
              throws IOException, ServletException {
            Routes.View view = routes.dispatch(request);
            var exchange = application.buildExchange(request, response);
            response.setContentType("text/html;charset=UTF-8");
            engine()
                .process(
                    view.name(),
                    new WebContext(exchange, request.getLocale(), view.model()),
                    response.getWriter());
          }
        };
    context.addServlet("pages", servlet).addMapping("/pages/*");
  }
}
