package dev.dollhouse.internal.spring;

import dev.dollhouse.internal.key.Fields;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cglib.core.SpringNamingPolicy;
import org.springframework.cglib.proxy.Enhancer;
import org.springframework.cglib.proxy.Factory;
import org.springframework.cglib.proxy.MethodInterceptor;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.util.ClassUtils;

/**
 * Makes the proxies of Spring's caches. A proxy is a subclass of the cache's own class where
 * possible, since applications and Boot's meters cast a cache to that class.
 */
final class CacheProxies {
  private static final Set<String> UNWATCHED = Set.of("getName", "getNativeCache");

  private static final ClassValue<Boolean> CAN_SUBCLASS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !Modifier.isFinal(type.getModifiers())
              && !type.isSealed()
              && !Factory.class.isAssignableFrom(type)
              && Stream.of(type.getMethods()).noneMatch(CacheProxies::escapesSubclass);
        }
      };

  private final SpringObjenesis instances = new SpringObjenesis();

  private static boolean escapesSubclass(Method method) {
    return Modifier.isFinal(method.getModifiers())
        && !UNWATCHED.contains(method.getName())
        && ClassUtils.hasMethod(Cache.class, method.getName(), method.getParameterTypes());
  }

  /** Tells whether a cache's proxy will be an instance of the cache's class. */
  static boolean keepsClass(Cache cache) {
    return CAN_SUBCLASS.get(cache.getClass());
  }

  /** Returns null if the cache is not one of these proxies. */
  static @Nullable CacheCalls callsOf(Object cache) {
    Object handler =
        cache instanceof Factory subclass
            ? subclass.getCallback(0)
            : cache instanceof Proxy ? Proxy.getInvocationHandler(cache) : null;
    return handler instanceof CacheCalls calls ? calls : null;
  }

  Cache proxy(Cache cache, CacheCalls calls) {
    Class<?> type = cache.getClass();
    if (!keepsClass(cache)) {
      return (Cache)
          Proxy.newProxyInstance(type.getClassLoader(), ClassUtils.getAllInterfaces(cache), calls);
    }
    // Spring's ProxyFactory is not used, since it logs a warning for each final method.
    var enhancer = new Enhancer();
    enhancer.setSuperclass(type);
    enhancer.setNamingPolicy(SpringNamingPolicy.INSTANCE);
    enhancer.setCallbackType(MethodInterceptor.class);
    Class<?> subclass = enhancer.createClass();
    var proxy = (Factory) instances.newInstance(subclass);
    // Final methods, such as getName, run on the proxy and read its own fields.
    for (Field field : Fields.of(type)) {
      Fields.set(field, proxy, Fields.get(field, cache));
    }
    proxy.setCallback(0, calls);
    return (Cache) proxy;
  }
}
