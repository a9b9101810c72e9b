package shop;

import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.WebContext;
import org.thymeleaf.templateresolver.WebApplicationTemplateResolver;
import org.thymeleaf.web.servlet.JakartaServletWebApplication;

/** Shows two products and a cart count, all made from the parameters of the request. */
@WebServlet({"/thymeleaf", "/jsp"})
public class ShopServlet extends HttpServlet {
  private final TemplateEngine templateEngine = new TemplateEngine();
  private JakartaServletWebApplication application;

  @Override
  public void init() {
    application = JakartaServletWebApplication.buildApplication(getServletContext());
    templateEngine.setTemplateResolver(new WebApplicationTemplateResolver(application));
    {{addDialect}};
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    String wood = request.getParameter("wood");
    long version = Long.parseLong(request.getParameter("version"));
    request.setAttribute(
        "products",
        List.of(new Product(1, version, wood + " chair"), new Product(2, version, wood + " table")));
    request.setAttribute("cartCount", request.getParameter("cart"));

    response.setContentType("text/html;charset=UTF-8");
    if (request.getServletPath().equals("/jsp")) {
      request.getRequestDispatcher("/WEB-INF/page.jsp").forward(request, response);
    } else {
      WebContext context = new WebContext(application.buildExchange(request, response));
      templateEngine.process("/WEB-INF/page.html", context, response.getWriter());
    }
  }
}
