package dev.dollhouse.internal.spring;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Finds the name of an object among the singletons of one container. Thread-safe. */
final class SingletonNames {
  private final ConfigurableListableBeanFactory beans;

  /** The singletons of each class that has been asked for. Most classes have none. */
  private final Map<Class<?>, Singletons> byClass = new ConcurrentHashMap<>();

  /**
   * The singletons of one class. The result is valid while the container has {@code count}
   * singletons in all.
   */
  private record Singletons(int count, IdentityHashMap<Object, String> names) {}

  SingletonNames(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
  }

  @Nullable String of(Object value) {
    int count = beans.getSingletonCount();
    Singletons known = byClass.get(value.getClass());
    if (known == null || known.count() != count) {
      known = new Singletons(count, search(value.getClass()));
      byClass.put(value.getClass(), known);
    }
    return known.names().get(value);
  }

  /**
   * Finds the singletons of a class. It looks inside proxies, since a controller's {@code this} is
   * the proxy's target, and at the products of factory beans, such as mappers.
   */
  private IdentityHashMap<Object, String> search(Class<?> type) {
    var names = new IdentityHashMap<Object, String>();
    for (String name : new TreeSet<>(Arrays.asList(beans.getSingletonNames()))) {
      Object bean = beans.containsSingleton(name) ? beans.getSingleton(name) : null;
      if (bean instanceof FactoryBean<?> factory && factory.isSingleton()) {
        Class<?> product = factory.getObjectType();
        bean = product != null && product.isAssignableFrom(type) ? beans.getBean(name) : null;
      }
      if (bean != null) {
        for (Object each : List.of(bean, SpringBeans.targetOf(bean))) {
          if (each.getClass() == type) {
            names.putIfAbsent(each, name);
          }
        }
      }
    }
    return names;
  }
}
