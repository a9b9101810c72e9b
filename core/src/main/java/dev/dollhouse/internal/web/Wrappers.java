package dev.dollhouse.internal.web;

import jakarta.servlet.ServletResponse;
import jakarta.servlet.ServletResponseWrapper;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tells whether other filters' response wrappers do anything with the body. */
final class Wrappers {
  /** These only look out for the commit, to write their headers or save the session in time. */
  private static final Names ONLY_WATCHING =
      Names.of(
          "org.springframework.security.*",
          "org.springframework.session.*",
          "dev.dollhouse.internal.web.*",
          "org.eclipse.jetty.*",
          "org.apache.catalina.*");

  private static final Map<Class<?>, Boolean> TAKES_BODY = new ConcurrentHashMap<>();

  private Wrappers() {}

  /** Looks at the wrappers from a response down to another, or given null to the container's. */
  static boolean mayRewriteBody(ServletResponse from, @Nullable ServletResponse downTo) {
    for (ServletResponse each = from;
        each != downTo && each instanceof ServletResponseWrapper wrapper;
        each = wrapper.getResponse()) {
      if (TAKES_BODY.computeIfAbsent(each.getClass(), Wrappers::takesBody)) {
        return true;
      }
    }
    return false;
  }

  private static boolean takesBody(Class<?> wrapper) {
    return Arrays.stream(wrapper.getMethods())
        .filter(
            method ->
                method.getName().equals("getOutputStream") || method.getName().equals("getWriter"))
        .map(Method::getDeclaringClass)
        .anyMatch(
            owner -> owner != ServletResponseWrapper.class && !ONLY_WATCHING.has(owner.getName()));
  }
}
