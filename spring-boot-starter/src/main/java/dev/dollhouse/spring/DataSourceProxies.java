package dev.dollhouse.spring;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.Connection;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopConfigException;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.core.InfrastructureProxy;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Makes proxies that pass each call to a data source, and watch the connections that it gives. */
final class DataSourceProxies {
  private final UnaryOperator<Connection> watch;
  private final @Nullable ClassLoader loader;

  DataSourceProxies(UnaryOperator<Connection> watch, @Nullable ClassLoader loader) {
    this.watch = watch;
    this.loader = loader;
  }

  static boolean isWatchedProxy(DataSource source) {
    return source instanceof Advised proxy
        && Stream.of(proxy.getAdvisors()).anyMatch(each -> each.getAdvice() instanceof Calls);
  }

  /** Tells whether a subclass can pass on every call, and return a watched connection. */
  static boolean canExtend(Class<?> type) {
    Class<?> own = ClassUtils.getUserClass(type);
    return !Modifier.isFinal(own.getModifiers())
        && !own.isSealed()
        && Stream.of(own.getMethods()).allMatch(DataSourceProxies::canOverride);
  }

  private static boolean canOverride(Method method) {
    int modifiers = method.getModifiers();
    return method.getDeclaringClass() == Object.class
        || Modifier.isStatic(modifiers)
        || (!Modifier.isFinal(modifiers)
            && (!isGetConnection(method) || method.getReturnType() == Connection.class));
  }

  private static boolean isGetConnection(Method method) {
    return method.getName().equals("getConnection");
  }

  /** Returns a proxy of the data source's class or, where Java allows none, of its interfaces. */
  DataSource ofSameClass(DataSource source) {
    if (!canExtend(source.getClass())) {
      return ofSameInterfaces(source);
    }
    var calls = new Calls(source);
    ProxyFactory factory = factory(source, calls);
    factory.setProxyTargetClass(true);
    try {
      var proxy = (DataSource) factory.getProxy(loader);
      calls.showPoolIn(proxy);
      return proxy;
    } catch (AopConfigException | LinkageError e) {
      // The class cannot be subclassed: its constructors are private, or it is a container's pool
      // whose loader cannot see Spring.
      return ofSameInterfaces(source);
    }
  }

  /**
   * Returns a proxy of the data source's interfaces. As an {@link InfrastructureProxy}, it shares
   * Spring's transactions with code that holds the original.
   */
  DataSource ofSameInterfaces(DataSource source) {
    ProxyFactory factory = factory(source, new Calls(source));
    factory.addInterface(InfrastructureProxy.class);
    for (Class<?> each : ClassUtils.getAllInterfacesForClass(source.getClass(), loader)) {
      if (!each.isSealed()) {
        factory.addInterface(each);
      }
    }
    return (DataSource) factory.getProxy(loader);
  }

  private static ProxyFactory factory(DataSource source, Calls calls) {
    var factory = new ProxyFactory();
    factory.setTarget(source);
    factory.addAdvice(calls);
    return factory;
  }

  private record Lent(Connection given, Connection watched) {}

  private final class Calls implements MethodInterceptor {
    private final DataSource target;

    /**
     * Whether the target may return the same connection every time, as SingleConnectionDataSource
     * does.
     */
    private final boolean keepsConnection;

    private volatile @Nullable Lent last;
    private volatile @Nullable Runnable copyPool;

    Calls(DataSource target) {
      this.target = target;
      this.keepsConnection =
          ClassUtils.hasMethod(target.getClass(), "shouldClose", Connection.class);
    }

    /**
     * Copies Hikari's private {@code pool} field to the proxy, where Boot's meters read it. The
     * field may be null until the first connection, so the copy is retried.
     */
    void showPoolIn(DataSource proxy) {
      Field pool = ReflectionUtils.findField(target.getClass(), "pool");
      if (pool != null
          && pool.getDeclaringClass().getName().equals("com.zaxxer.hikari.HikariDataSource")
          && pool.trySetAccessible()) {
        Runnable copy =
            () -> {
              Object started = ReflectionUtils.getField(pool, target);
              if (started != null) {
                ReflectionUtils.setField(pool, proxy, started);
                copyPool = null;
              }
            };
        copyPool = copy;
        copy.run();
      }
    }

    @Override
    public @Nullable Object invoke(MethodInvocation call) throws Throwable {
      Method method = call.getMethod();
      Lent lent = last;
      if (method.getDeclaringClass() == InfrastructureProxy.class) {
        return target instanceof InfrastructureProxy inner ? inner.getWrappedObject() : target;
      } else if (lent != null
          && method.getName().equals("shouldClose")
          && call.getArguments()[0] == lent.watched) {
        call.getArguments()[0] = lent.given;
      }
      Object result = call.proceed();
      return result instanceof Connection given && isGetConnection(method) ? watch(given) : result;
    }

    private Connection watch(Connection given) {
      Runnable copy = copyPool;
      if (copy != null) {
        copy.run();
      }
      if (!keepsConnection) {
        return watch.apply(given);
      }
      Lent lent = last;
      if (lent == null || lent.given != given) {
        lent = new Lent(given, watch.apply(given));
        last = lent;
      }
      return lent.watched;
    }
  }
}
