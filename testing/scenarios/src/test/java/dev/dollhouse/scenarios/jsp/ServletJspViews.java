package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.site.Routes;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** A plain servlet that puts the model in the request and forwards to a page. */
public class ServletJspViews extends JspViews {
  @Override
  void addServlet(ServletContext context, Routes routes) {
    var servlet =
        new HttpServlet() {
          @Override
          protected void service(HttpServletRequest request, HttpServletResponse response)
              throws IOException, ServletException {
            Routes.View view = routes.dispatch(request);
            view.model().forEach(request::setAttribute);
            request.getRequestDispatcher("/" + view.name() + suffix()).forward(request, response);
          }
        };
    context.addServlet("pages", servlet).addMapping("/pages/*");
  }
}
