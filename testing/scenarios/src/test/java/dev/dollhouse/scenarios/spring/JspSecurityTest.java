package dev.dollhouse.scenarios.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.jsp.JspSite;
import dev.dollhouse.scenarios.jsp.SpringJspViews;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Visitor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spring Security's users and its real token, in JSP blocks. */
class JspSecurityTest extends JspSite {
  @Override
  protected Views views() {
    return new SpringJspViews(Secured.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<form:form action='/buy'/>",
        "<input name='${_csrf.parameterName}' value='${_csrf.token}'>",
        "<script>send('<spring:escapeBody javaScriptEscape=\"true\">${_csrf.token}</spring:escapeBody>')</script>"
      })
  void eachVisitorSubmitsTheTokenOfAHit(String form) {
    Secured.assertHitsHaveOwnTokens(block(form), this::guest);
  }

  @Test
  void eachSeesTheirOwnName() {
    String view = block("${pageContext.request.userPrincipal.name}");

    basic("ann").get(view).shows("ann");
    basic("ada").get(view).shows("ada");
    basic("ann").get(view).shows("ann").wasHit();
  }

  @Test
  void onlyAdminsSeeTheAdminMenu() {
    String view = block("Menu ${pageContext.request.isUserInRole('ADMIN') ? 'Admin' : ''}");

    basic("ann").get(view).shows("Menu Admin");
    basic("ben").get(view).shows("Menu");
    guest().get(view).shows("Menu");
    basic("ada").get(view).shows("Menu Admin").wasHit();
  }

  @Test
  void aBlockThatNeverAsksWhoIsThereIsSharedAndLoadsNoToken() {
    String view = block("<c:url value='/cart'/>");
    Visitor visitor = guest();

    basic("ann").get(view).shows("/shop/cart");
    visitor.get(view).shows("/shop/cart").wasHit();
    assertThat(visitor.sessionId()).isNull();
  }

  private String block(String body) {
    return page(
        """
        <%@ page session="false" %>
        <%@ taglib prefix="form" uri="http://www.springframework.org/tags/form" %>
        <cache:fragment ttl="1h">"""
            + body
            + "</cache:fragment>");
  }

  private Visitor basic(String name) {
    return Secured.signIn(guest(), name);
  }
}
