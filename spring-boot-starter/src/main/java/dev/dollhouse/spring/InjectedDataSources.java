package dev.dollhouse.spring;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.support.AutowireCandidateResolver;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;

/**
 * Watches the data sources whose beans are declared as a class that no proxy can extend, such as a
 * final one. The application may ask for that class, so the bean stays as it is, and a watched
 * proxy takes its place wherever it is injected or kept as a {@code DataSource}.
 */
final class InjectedDataSources {
  private final ConfigurableListableBeanFactory beans;
  private final DataSourceProxies proxies;
  private final Set<String> names = ConcurrentHashMap.newKeySet();
  private final Map<DataSource, DataSource> watched = new ConcurrentHashMap<>();
  private final DataSourceFields fields = new DataSourceFields(watched);

  InjectedDataSources(ConfigurableListableBeanFactory beans, DataSourceProxies proxies) {
    this.beans = beans;
    this.proxies = proxies;
  }

  /**
   * Finds the beans that cannot be proxied, by their declarations. It hooks into injection only if
   * there are any.
   */
  void start() {
    if (!(beans instanceof DefaultListableBeanFactory factory)) {
      return;
    }
    for (String name : beans.getBeanNamesForType(DataSource.class, true, false)) {
      Class<?> declared = beans.getType(name, false);
      if (beans.getSingleton(name) instanceof DataSource existing) {
        // It was registered ready-made, so no post-processor will see it.
        watched.put(existing, proxies.ofSameInterfaces(existing));
      } else if (declared != null
          && !declared.isInterface()
          && !DataSourceProxies.canExtend(declared)) {
        names.add(name);
      }
    }
    if (!names.isEmpty() || !watched.isEmpty()) {
      var resolver = new ProxyFactory(factory.getAutowireCandidateResolver());
      resolver.addAdvice((MethodInterceptor) call -> resolve(factory, call));
      factory.setAutowireCandidateResolver(
          (AutowireCandidateResolver) resolver.getProxy(beans.getBeanClassLoader()));
    }
  }

  /** Replaces such a data source in the fields of a bean that got it without injection. */
  void replaceIn(Object bean) {
    if (!names.isEmpty() || !watched.isEmpty()) {
      fields.replaceIn(bean);
    }
  }

  /** Registers a new bean if it is one that cannot be proxied, and tells whether it is. */
  boolean add(String name, DataSource source) {
    if (!names.contains(name)) {
      return false;
    }
    watched.put(source, proxies.ofSameInterfaces(source));
    LoggerFactory.getLogger("dev.dollhouse.FragmentCache")
        .warn(
            "The bean {} is watched only where it is injected or kept as a DataSource, since Dollhouse"
                + " cannot extend {}. A connection that is taken from that class purges nothing. Declare the"
                + " bean as a DataSource to have all of it watched.",
            name,
            source.getClass().getName());
    return true;
  }

  /**
   * Substitutes the watched proxy for a {@code DataSource} dependency. It uses the hook for
   * {@code @Lazy}, since Spring injects whatever that returns.
   */
  private @Nullable Object resolve(DefaultListableBeanFactory factory, MethodInvocation call)
      throws Throwable {
    Object result = call.proceed();
    if (result != null
        || !call.getMethod().getName().equals("getLazyResolutionProxyIfNecessary")
        || !(call.getArguments()[0] instanceof DependencyDescriptor wanted)
        || wanted.getDependencyType() != DataSource.class) {
      return result;
    }
    String dependent = (String) call.getArguments()[1];
    Set<String> used = new HashSet<>();
    Object found = factory.doResolveDependency(wanted, dependent, used, null);
    if (dependent != null) {
      used.forEach(name -> factory.registerDependentBean(name, dependent));
    }
    return found instanceof DataSource source ? watched.getOrDefault(source, source) : found;
  }
}
