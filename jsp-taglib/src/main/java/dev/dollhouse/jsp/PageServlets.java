package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import com.google.common.reflect.Reflection;
import com.google.common.reflect.TypeToken;
import jakarta.servlet.ServletContext;
import jakarta.servlet.jsp.HttpJspPage;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the servlet that Jasper creates for each page. There is no other way to reach the
 * servlet of an included page, which {@link SecurityHandlers} needs.
 */
final class PageServlets {
  /**
   * The name of the interface through which Jasper creates servlets, and of the context attribute
   * that holds it.
   */
  private static final String INSTANCE_MANAGER = "org.apache.tomcat.InstanceManager";

  private final Map<Class<?>, Object> byClass = new MapMaker().weakKeys().weakValues().makeMap();

  void watch(ServletContext context) {
    Object real = context.getAttribute(INSTANCE_MANAGER);
    if (real == null) {
      return;
    }
    for (Class<?> type : TypeToken.of(real.getClass()).getTypes().rawTypes()) {
      if (type.getName().equals(INSTANCE_MANAGER)) {
        context.setAttribute(
            INSTANCE_MANAGER,
            Reflection.newProxy(
                type, (proxy, method, arguments) -> forward(real, method, arguments)));
      }
    }
  }

  private @Nullable Object forward(
      Object real, Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
    try {
      Object made = method.invoke(real, arguments);
      if (made instanceof HttpJspPage) {
        byClass.put(made.getClass(), made);
      }
      return made;
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /**
   * Returns a page's servlet, or null if the container rather than Jasper created it, as for a
   * precompiled page.
   */
  @Nullable Object of(Class<?> page) {
    return byClass.get(page);
  }
}
