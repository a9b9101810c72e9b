package dev.dollhouse.hibernate;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Intercepts the calls to one of Hibernate's interfaces, through a dynamic proxy. Those interfaces
 * gain methods from version to version, which a hand-written wrapper would not pass on.
 */
interface Decorator {
  @Nullable Object around(Call call) throws Throwable;

  static <T> T wrap(Class<T> type, T real, Decorator decorator) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) ->
            method.getName().equals("equals")
                ? proxy == arguments[0]
                : decorator.around(new Call(real, method, arguments)));
  }

  /** One call, whose arguments may be replaced before it is passed on. */
  final class Call {
    private static final Object[] NONE = {};

    final Object[] arguments;
    private final Object real;
    private final Method method;

    private Call(Object real, Method method, Object @Nullable [] arguments) {
      this.real = real;
      this.method = method;
      this.arguments = arguments != null ? arguments : NONE;
    }

    String name() {
      return method.getName();
    }

    @Nullable Object proceed() throws Throwable {
      try {
        return method.invoke(real, arguments);
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }
  }
}
