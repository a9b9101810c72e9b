package dev.dollhouse.sql.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.TypeToken;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Wrapper;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands in for PostgreSQL's own connection, whose COPY writes where no statement is seen. */
final class CopyWatch implements InvocationHandler {
  private static final Set<String> COPY_ACCESS = Set.of("getCopyAPI", "getQueryExecutor");

  private final Object driver;
  private final Session session;

  private CopyWatch(Object driver, Session session) {
    this.driver = driver;
    this.session = session;
  }

  /** Takes what a connection has unwrapped. Returns it as it is, unless it is PostgreSQL's. */
  static <T> T around(T driver, Class<T> type, Session session) {
    if (driver == null
        || !type.isInterface()
        || !type.getName().startsWith("org.postgresql.")
        || driver instanceof Proxy) {
      return driver;
    }
    // The caller may cast it to another of them, as to BaseConnection.
    Class<?>[] interfaces =
        TypeToken.of(driver.getClass()).getTypes().interfaces().rawTypes().toArray(Class<?>[]::new);
    return type.cast(
        Proxy.newProxyInstance(
            driver.getClass().getClassLoader(), interfaces, new CopyWatch(driver, session)));
  }

  @Override
  public @Nullable Object invoke(
      Object proxy, Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
    Object first = arguments == null ? null : arguments[0];
    if (method.getDeclaringClass() == Object.class && method.getName().equals("equals")) {
      return proxy == first;
    } else if (method.getDeclaringClass() == Wrapper.class
        && first instanceof Class<?> wanted
        && wanted.isInstance(proxy)) {
      return method.getName().equals("unwrap") ? proxy : (Object) true;
    } else if (COPY_ACCESS.contains(method.getName())) {
      session.mayWriteUnseen();
    }
    try {
      return method.invoke(driver, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
