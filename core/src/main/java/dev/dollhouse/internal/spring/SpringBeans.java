package dev.dollhouse.internal.spring;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.context.ThreadLocals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.ClassUtils;

/**
 * Searches the singletons of Spring's containers for thread-locals, data sources and beans to hook.
 * It creates no bean, and searches again when a container has gained one.
 */
final class SpringBeans {
  private static final boolean JDBC =
      Frameworks.has("org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource");

  final BeanHooks hooks = new BeanHooks();

  private final ThreadLocals threadLocals;
  private final BiConsumer<String, DataSource> dataSources;
  private final List<Container> containers = new CopyOnWriteArrayList<>();

  private static final class Container {
    final ConfigurableListableBeanFactory beans;
    final Map<String, Object> searched = new HashMap<>();
    final SingletonNames names;
    volatile int count = -1;

    Container(ConfigurableListableBeanFactory beans) {
      this.beans = beans;
      this.names = new SingletonNames(beans);
    }
  }

  SpringBeans(ThreadLocals threadLocals, BiConsumer<String, DataSource> dataSources) {
    this.threadLocals = threadLocals;
    this.dataSources = dataSources;
  }

  /** Adds a context or bean factory, with its parents. Returns false if the object is neither. */
  @CanIgnoreReturnValue
  boolean add(@Nullable Object given) {
    if (given instanceof ConfigurableApplicationContext context && context.isActive()) {
      add(context.getBeanFactory());
      add(context.getParent());
      return true;
    } else if (given instanceof ConfigurableListableBeanFactory beans) {
      synchronized (containers) {
        if (containers.stream().noneMatch(container -> container.beans == beans)) {
          containers.add(new Container(beans));
        }
      }
      add(beans.getParentBeanFactory());
      return true;
    }
    return false;
  }

  /** Returns the name of a singleton, or null if the value is none. */
  @Nullable String nameOf(Object value) {
    for (Container container : containers) {
      String name = container.names.of(value);
      if (name != null) {
        // The name is ambiguous if two contexts each have a bean of that name.
        return containers.stream()
                .anyMatch(other -> other != container && other.beans.containsSingleton(name))
            ? null
            : name;
      }
    }
    return null;
  }

  /** Searches the beans that are new since the last call. */
  void catchUp() {
    for (Container container : containers) {
      int count = container.beans.getSingletonCount();
      if (count != container.count) {
        search(container, singletonsOf(container.beans));
        container.count = count;
      }
    }
  }

  /** Lists the singletons. Call it without holding a lock, since Spring may take its own. */
  private static Map<String, Object> singletonsOf(ConfigurableListableBeanFactory beans) {
    Map<String, Object> singletons = new TreeMap<>();
    for (String name : beans.getSingletonNames()) {
      // Asking for a bean that is still being created would hand out a reference to it too early.
      Object bean = beans.containsSingleton(name) ? beans.getSingleton(name) : null;
      if (bean != null) {
        singletons.put(name, targetOf(bean));
      }
    }
    return singletons;
  }

  static Object targetOf(Object bean) {
    Object target = AopProxyUtils.getSingletonTarget(bean);
    return target == null ? bean : targetOf(target);
  }

  private synchronized void search(Container container, Map<String, Object> singletons) {
    singletons
        .entrySet()
        .removeIf(bean -> container.searched.get(bean.getKey()) == bean.getValue());
    singletons.forEach(
        (name, bean) -> {
          Class<?> type = ClassUtils.getUserClass(bean);
          if (isMainClass(type)) {
            threadLocals.addPackageOf(type);
          }
          hooks.watch(bean);
          if (JDBC && bean instanceof DataSource source) {
            dataSources.accept(name, source);
          }
        });
    threadLocals.addBeans(singletons);
    container.searched.putAll(singletons);
  }

  /**
   * Recognizes a Boot application's main class, which gives the application's package when it runs
   * from a plain jar with no class folder.
   */
  private static boolean isMainClass(Class<?> type) {
    return MergedAnnotations.from(type)
        .isPresent("org.springframework.boot.SpringBootConfiguration");
  }
}
