package dev.dollhouse.sql.internal;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Stands in for one of JDBC's objects, and passes every call on to it. */
abstract class JdbcProxy implements InvocationHandler {
  private static final Object[] NO_ARGUMENTS = {};

  private final Object target;

  JdbcProxy(Object target) {
    this.target = target;
  }

  final <T> T as(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            Watched.class.getClassLoader(), new Class<?>[] {type, Watched.class}, this));
  }

  /** Handles a call, which it must {@link #forward} once. */
  abstract @Nullable Object call(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable;

  @Override
  public final @Nullable Object invoke(
      Object proxy, Method method, @Nullable Object @Nullable [] given) throws Throwable {
    @Nullable Object[] arguments = given == null ? NO_ARGUMENTS : given;
    Class<?> owner = method.getDeclaringClass();
    if (owner == Object.class && !method.getName().equals("toString")) {
      return arguments.length == 0
          ? (Object) System.identityHashCode(proxy)
          : (Object) (proxy == arguments[0]);
    } else if (owner == java.sql.Wrapper.class
        && arguments[0] instanceof Class<?> wanted
        && wanted.isInstance(proxy)) {
      return method.getName().equals("unwrap") ? proxy : (Object) true;
    }
    return call(proxy, method, arguments);
  }

  final @Nullable Object forward(Method method, @Nullable Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
