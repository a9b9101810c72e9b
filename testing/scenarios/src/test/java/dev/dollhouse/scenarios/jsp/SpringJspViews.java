package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.site.Routes;
import dev.dollhouse.scenarios.site.SpringMvc;
import jakarta.servlet.ServletContext;
import org.springframework.web.servlet.view.InternalResourceViewResolver;

/** Pages as the JSTL views of Spring MVC. */
public final class SpringJspViews extends JspViews {
  private final SpringMvc mvc;

  /** Takes further Spring components. */
  public SpringJspViews(Class<?>... components) {
    mvc = new SpringMvc(components);
  }

  @Override
  void addServlet(ServletContext context, Routes routes) {
    mvc.install(context, routes, new InternalResourceViewResolver("/", suffix()));
  }

  @Override
  public void close() {
    mvc.close();
  }
}
