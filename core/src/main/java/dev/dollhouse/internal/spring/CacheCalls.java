package dev.dollhouse.internal.spring;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.othercache.OtherCache;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.cache.Cache;
import org.springframework.cglib.proxy.MethodInterceptor;
import org.springframework.cglib.proxy.MethodProxy;

/**
 * Intercepts the calls to a Spring cache's proxy. It passes each call on, and then reports to an
 * {@link OtherCache} what was read or changed.
 */
final class CacheCalls implements InvocationHandler, MethodInterceptor {
  final OtherCache events;
  private final Cache target;

  CacheCalls(Cache target, OtherCache events) {
    this.target = target;
    this.events = events;
  }

  @Override
  public @Nullable Object intercept(
      Object proxy, Method method, @Nullable Object[] arguments, MethodProxy unused)
      throws Throwable {
    return invoke(proxy, method, arguments);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given)
      throws Throwable {
    @Nullable Object[] arguments = given == null ? new Object[0] : given;
    String name = method.getName();
    if (name.equals("clear") || name.equals("invalidate")) {
      // Some caches have a clear that takes a pattern. That counts as clearing everything.
      return change(method, arguments, events::cleared);
    } else if (arguments.length == 0 || arguments[0] == null) {
      return call(method, arguments);
    }
    Object key = requireNonNull(arguments[0]);
    Object second = arguments.length == 2 ? arguments[1] : null;
    return switch (name) {
      case "get" ->
          second instanceof Callable<?> loader
              ? getOrLoad(key, loader)
              : found(key, call(method, arguments), false);
      case "retrieve" ->
          second instanceof Supplier<?> loader
              ? retrieveOrLoad(key, loader)
              : retrieve(key, call(method, arguments));
      case "put" -> change(method, arguments, () -> events.put(key));
      case "putIfAbsent" -> putIfAbsent(key, call(method, arguments));
      case "evict", "evictIfPresent" -> change(method, arguments, () -> events.changed(key));
      case "equals" -> key == proxy || target.equals(key);
      default -> call(method, arguments);
    };
  }

  private @Nullable Object call(Method method, @Nullable Object[] arguments) throws Throwable {
    return AopUtils.invokeJoinpointUsingReflection(target, method, arguments);
  }

  /**
   * Makes a call that changes the cache, and reports it even if it throws, since a remote cache may
   * have made the change.
   */
  private @Nullable Object change(Method method, @Nullable Object[] arguments, Runnable tell)
      throws Throwable {
    try {
      return call(method, arguments);
    } finally {
      tell.run();
    }
  }

  private @Nullable Object found(Object key, @Nullable Object result, boolean asynchronous) {
    if (result == null) {
      events.missed(key, asynchronous);
    } else {
      events.hit(key, result instanceof Cache.ValueWrapper wrapper && wrapper.get() == null);
    }
    return result;
  }

  private @Nullable Object putIfAbsent(Object key, @Nullable Object existing) {
    if (existing != null) {
      return found(key, existing, false);
    }
    events.filledUnseen(key);
    return null;
  }

  private @Nullable Object getOrLoad(Object key, Callable<?> loader) {
    var loaded = new AtomicBoolean();
    Object value =
        target.get(
            key,
            () -> {
              loaded.set(true);
              return events.load(key, loader);
            });
    if (loaded.get()) {
      events.filled(key);
    }
    events.hit(key, value == null && !loaded.get());
    return value;
  }

  /**
   * Reports an asynchronous read. A remote cache returns a future at once, and only its result
   * shows a miss.
   */
  private @Nullable Object retrieve(Object key, @Nullable Object result) {
    if (!(result instanceof CompletableFuture<?> future)) {
      return found(key, null, true);
    } else if (future.isDone() && !future.isCompletedExceptionally()) {
      var unused = found(key, future.join(), true);
      return future;
    }
    events.hit(key, false);
    return future.whenComplete(
        (value, failure) -> {
          if (value == null && failure == null) {
            events.missed(key, true);
          }
        });
  }

  @SuppressWarnings("unchecked") // The signature of Cache.retrieve says so.
  private Object retrieveOrLoad(Object key, Supplier<?> loader) {
    var loaded = new AtomicBoolean();
    CompletableFuture<Object> future =
        target.retrieve(
            key,
            () -> {
              loaded.set(true);
              return (CompletableFuture<Object>) loader.get();
            });
    events.hit(key, false);
    return future.whenComplete(
        (value, failure) -> {
          if (loaded.get()) {
            events.filledUnseen(key);
          }
        });
  }
}
