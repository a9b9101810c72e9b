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

/**
 * A proxy for an unwrapped PostgreSQL connection. Its COPY API writes without a statement, so
 * asking for that API counts as a write to every table.
 */
final class CopyWatch implements InvocationHandler {
  private static final Set<String> COPY_ACCESS = Set.of("getCopyAPI", "getQueryExecutor");

  private final Object driver;
  private final Session session;

  private CopyWatch(Object driver, Session session) {
    this.driver = driver;
    this.session = session;
  }

  /**
   * Wraps the result of {@code Connection.unwrap} if it is PostgreSQL's, and otherwise returns it
   * unchanged.
   */
  static <T> T around(T driver, Class<T> type, Session session) {
    if (driver == null
        || !type.isInterface()
        || !type.getName().startsWith("org.postgresql.")
        || driver instanceof Proxy) {
      return driver;
    }
    // Implement all its interfaces, since the caller may cast it to another, such as
    // BaseConnection.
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
