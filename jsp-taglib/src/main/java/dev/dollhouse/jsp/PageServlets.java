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
 * Notes the servlets that Jasper makes of pages. An included page gives no other way to its own.
 */
final class PageServlets {
  /** The interface through which Jasper makes them, and the attribute that it finds that in. */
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

  /** Returns null for a page that the container made, as it does a precompiled one. */
  @Nullable Object of(Class<?> page) {
    return byClass.get(page);
  }
}
