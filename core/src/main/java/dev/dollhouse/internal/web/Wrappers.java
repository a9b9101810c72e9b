package dev.dollhouse.internal.web;

import dev.dollhouse.internal.key.Names;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.ServletResponseWrapper;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Inspects other filters' wrappers, to tell whether they may change the body or the links. */
final class Wrappers {
  /**
   * Wrappers that leave the body alone. They only watch for the commit, to write their headers or
   * save the session in time.
   */
  private static final Names ONLY_WATCHING =
      Names.of(
          "org.springframework.security.*",
          "org.springframework.session.*",
          "dev.dollhouse.internal.web.*",
          "org.eclipse.jetty.*",
          "org.apache.catalina.*");

  /**
   * Wrappers whose links are safe to store. At most they add or leave out the session id, or add a
   * resource's version, which is the same for everyone.
   */
  private static final Names PLAIN_LINKS =
      Names.of(
          "org.springframework.security.*",
          "org.springframework.session.*",
          "org.springframework.web.*",
          "dev.dollhouse.internal.web.*",
          "org.eclipse.jetty.*",
          "org.apache.catalina.core.*",
          "org.apache.shiro.*");

  private static final ClassValue<Boolean> TAKES_BODY =
      overriding(Set.of("getOutputStream", "getWriter"), ONLY_WATCHING);
  private static final ClassValue<Boolean> REWRITES_LINKS =
      overriding(Set.of("encodeURL", "encodeRedirectURL"), PLAIN_LINKS);

  private Wrappers() {}

  /** Returns the wrapper of a type that a response is or wraps, or null. */
  static <T> @Nullable T find(Class<T> type, ServletResponse from) {
    ServletResponse each = from;
    while (!type.isInstance(each) && each instanceof ServletResponseWrapper wrapper) {
      each = wrapper.getResponse();
    }
    return type.isInstance(each) ? type.cast(each) : null;
  }

  /**
   * Tells whether any wrapper from {@code from} down to {@code downTo} may change the body. If
   * {@code downTo} is null, all wrappers are checked.
   */
  static boolean mayRewriteBody(ServletResponse from, @Nullable ServletResponse downTo) {
    for (ServletResponse each = from;
        each != downTo && each instanceof ServletResponseWrapper wrapper;
        each = wrapper.getResponse()) {
      if (TAKES_BODY.get(each.getClass())) {
        return true;
      }
    }
    return false;
  }

  /** Returns the outermost wrapper that rewrites links in a way of its own, or null. */
  static @Nullable ServletResponse linkRewriter(ServletResponse from) {
    for (ServletResponse each = from;
        each instanceof ServletResponseWrapper wrapper;
        each = wrapper.getResponse()) {
      if (REWRITES_LINKS.get(each.getClass())) {
        return each;
      }
    }
    return null;
  }

  /**
   * Returns a cached test of whether a wrapper's class overrides one of the methods. Overrides in
   * the {@code harmless} classes do not count. It is a {@code ClassValue} because a map would keep
   * the classes' loaders alive after a restart.
   */
  static ClassValue<Boolean> overriding(Set<String> methods, Names harmless) {
    return new ClassValue<>() {
      @Override
      protected Boolean computeValue(Class<?> wrapper) {
        return Arrays.stream(wrapper.getMethods())
            .filter(method -> methods.contains(method.getName()))
            .map(method -> method.getDeclaringClass().getName())
            .anyMatch(owner -> !owner.startsWith("jakarta.servlet.") && !harmless.has(owner));
      }
    };
  }
}
