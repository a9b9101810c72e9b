package dev.dollhouse.scenarios.spring;

import com.google.common.reflect.Reflection;
import dev.dollhouse.scenarios.jsp.JspSite;
import dev.dollhouse.scenarios.jsp.SpringJspViews;
import dev.dollhouse.scenarios.site.Views;
import jakarta.servlet.ServletContext;
import org.junit.jupiter.api.Test;

/** Without Jasper's pools, Spring Security's own handlers run in a block. */
class UnpooledSecurityTagsTest extends JspSite {
  @Override
  protected Views views() {
    Views views = new SpringJspViews(Secured.class);
    return Reflection.newProxy(
        Views.class,
        (proxy, method, arguments) -> {
          Object result = method.invoke(views, arguments);
          if (method.getName().equals("install")) {
            ((ServletContext) arguments[0])
                .getServletRegistration("jsp")
                .setInitParameter("enablePooling", "false");
          }
          return result;
        });
  }

  @Test
  void aCheckHasAnEntryForEachAnswer() {
    String view = block("Menu <sec:authorize access=\"hasRole('ADMIN')\">Admin</sec:authorize>");

    Secured.signIn(guest(), "ann").get(view).shows("Menu Admin");
    Secured.signIn(guest(), "ben").get(view).shows("Menu");
    Secured.signIn(guest(), "ada").get(view).shows("Menu Admin").wasHit();
  }

  @Test
  void eachSeesTheirOwnName() {
    String view =
        block(
            "<sec:authentication property='name'/> <sec:authentication property='name' var='me'/>${me}");

    Secured.signIn(guest(), "ann").get(view).shows("ann ann");
    Secured.signIn(guest(), "ben").get(view).shows("ben ben");
    Secured.signIn(guest(), "ann").get(view).shows("ann ann").wasHit();
  }

  private String block(String body) {
    return page(
        "<%@ taglib prefix='sec' uri='http://www.springframework.org/security/tags' %><cache:fragment ttl='1h'>"
            + body
            + "</cache:fragment>");
  }
}
