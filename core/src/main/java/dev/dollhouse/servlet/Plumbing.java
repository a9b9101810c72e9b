package dev.dollhouse.servlet;

import java.util.List;

/** The request attributes that frameworks read and write for themselves. */
final class Plumbing {
  private static final List<String> PREFIXES =
      List.of(
          "dev.dollhouse.",
          "thymeleaf::",
          "DialectPrefix::",
          "org.springframework.web.servlet.DispatcherServlet.CONTEXT",
          "org.springframework.web.servlet.DispatcherServlet.LOCALE_RESOLVER",
          "org.springframework.web.servlet.DispatcherServlet.THEME_",
          "org.springframework.web.servlet.resource.ResourceUrlProvider",
          "org.springframework.core.convert.ConversionService",
          "org.springframework.web.context.request.async.",
          // Where the locale resolvers remember what is in every key anyway.
          "org.springframework.web.servlet.i18n.",
          // Set by th:action and removed again once the form's hidden fields are written.
          "DISABLE_CSRF_TOKEN_ATTR");

  private Plumbing() {}

  static boolean matches(String name) {
    // Most names are a template's short variables.
    if (name.length() >= 20) {
      for (String prefix : PREFIXES) {
        if (name.startsWith(prefix)) {
          return true;
        }
      }
    }
    return false;
  }
}
