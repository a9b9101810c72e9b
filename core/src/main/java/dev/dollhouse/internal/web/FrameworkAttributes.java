package dev.dollhouse.internal.web;

import jakarta.servlet.RequestDispatcher;
import java.util.List;

/**
 * The request attributes that containers and frameworks keep for themselves. They are in no key.
 */
final class FrameworkAttributes {
  private static final List<String> PREFIXES =
      List.of(
          "dev.dollhouse.",
          "thymeleaf::",
          "DialectPrefix::",
          "jakarta.servlet.include.",
          "org.apache.catalina.",
          "org.apache.jasper.",
          "org.apache.tomcat.",
          "org.eclipse.jetty.",
          "jakarta.servlet.jsp.el.",
          "jakarta.servlet.jsp.jstl.fmt.request.charset",
          "org.springframework.web.servlet.DispatcherServlet.CONTEXT",
          "org.springframework.web.servlet.DispatcherServlet.LOCALE_RESOLVER",
          "org.springframework.web.servlet.DispatcherServlet.THEME_",
          "org.springframework.web.servlet.resource.ResourceUrlProvider",
          "org.springframework.core.convert.ConversionService",
          "org.springframework.web.context.request.async.",
          // The locale resolver keeps its answer here. The locale is keyed separately.
          "org.springframework.web.servlet.i18n.CookieLocaleResolver.",
          // Set by th:action and removed again once the form's hidden fields are written.
          "DISABLE_CSRF_TOKEN_ATTR");

  private FrameworkAttributes() {}

  /**
   * Tells whether an attribute is where a container or Spring MVC leaves an exception that it has
   * handled.
   */
  static boolean holdsError(String name) {
    return name.equals(RequestDispatcher.ERROR_EXCEPTION)
        || name.equals("org.springframework.web.servlet.DispatcherServlet.EXCEPTION");
  }

  static boolean matches(String name) {
    // Most names are a template's short variables.
    if (name.length() >= 18) {
      for (String prefix : PREFIXES) {
        if (name.startsWith(prefix)) {
          return true;
        }
      }
    }
    return false;
  }
}
