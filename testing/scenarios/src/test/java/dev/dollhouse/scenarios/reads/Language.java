package dev.dollhouse.scenarios.reads;

import dev.dollhouse.scenarios.jsp.SpringJspViews;
import dev.dollhouse.scenarios.reads.shop.Ctx;
import dev.dollhouse.scenarios.reads.shop.ShopApplication;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;
import org.springframework.context.ApplicationContext;
import org.springframework.web.servlet.view.InternalResourceViewResolver;
import org.thymeleaf.spring6.SpringTemplateEngine;

/** A view technology and its expression language. */
public enum Language {
  SPEL,
  COMPILED_SPEL,
  OGNL,
  JSP;

  Views views() {
    return switch (this) {
      case SPEL, COMPILED_SPEL -> new SpringViews("blocks/thymeleaf", ShopApplication.class);
      case OGNL -> new OgnlViews();
      case JSP -> new SpringJspViews(ShopApplication.class);
    };
  }

  /** Finishes the set-up of an application that has not rendered yet. */
  void configure(ApplicationContext beans) {
    if (this == COMPILED_SPEL) {
      beans.getBean(SpringTemplateEngine.class).setEnableSpringELCompiler(true);
    } else if (this == JSP) {
      beans.getBean(InternalResourceViewResolver.class).setExposeContextBeansAsAttributes(true);
    }
  }

  /** Returns what a page starts with. It writes nothing. */
  String prologue() {
    return this != JSP
        ? ""
        : "<%@ include file=\"/WEB-INF/page.jspf\" %>"
            + "<%@ page import=\""
            + Ctx.class.getName()
            + ", java.time.*\" %>";
  }

  /**
   * Rewrites the bean and static calls of SpEL in this language. Elsewhere, beans are variables.
   */
  public String translate(String spel) {
    String withoutBeans = spel.replaceAll("@(?=[a-z])", "");
    return switch (this) {
      case SPEL, COMPILED_SPEL -> spel;
      case OGNL -> withoutBeans.replaceAll("T\\(([\\w.]+)\\)\\.", "@$1@");
      case JSP -> withoutBeans.replaceAll("T\\([a-z.]+(\\w+)\\)", "$1");
    };
  }
}
