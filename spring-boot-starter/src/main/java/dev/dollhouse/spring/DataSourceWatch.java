package dev.dollhouse.spring;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.sql.internal.Watch;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.SmartInstantiationAwareBeanPostProcessor;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.util.ClassUtils;

/**
 * Puts the SQL watch around each {@code DataSource} bean. It asks for no bean itself, and learns of
 * a cache when Spring makes one, since the cache may need a data source for its store.
 */
final class DataSourceWatch implements SmartInstantiationAwareBeanPostProcessor {
  private static final boolean SPRING_JDBC =
      ClassUtils.isPresent(
          "org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy",
          DataSourceWatch.class.getClassLoader());

  private final ConfigurableListableBeanFactory beans;
  private final Set<Engine> engines = new CopyOnWriteArraySet<>();
  private final Watch watch = new Watch(() -> engines);
  private final DataSourceProxies proxies;
  private final InjectedDataSources injected;

  /** The beans that a circular reference has asked for before they were finished. */
  private final Map<String, Object> early = new ConcurrentHashMap<>();

  private DataSourceWatch(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
    this.proxies = new DataSourceProxies(watch::connection, beans.getBeanClassLoader());
    this.injected = new InjectedDataSources(beans, proxies);
  }

  /** Adds the watch before the post-processors that are beans, since one may need a data source. */
  static final class Installer implements BeanFactoryPostProcessor, SmartInitializingSingleton {
    private @Nullable DataSourceWatch installed;

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
      if (!BootSettings.isUnused(beans)) {
        installed = new DataSourceWatch(beans);
        installed.injected.start();
        beans.addBeanPostProcessor(installed);
      }
    }

    @Override
    public void afterSingletonsInstantiated() {
      if (installed != null) {
        installed.finishStart();
      }
    }
  }

  @Override
  public Object getEarlyBeanReference(Object bean, String name) {
    if (bean instanceof DataSource source) {
      early.put(name, bean);
      return watched(source, name);
    }
    return bean;
  }

  /** A factory bean builds its product from its fields as it is initialized. */
  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    injected.replaceIn(bean);
    return bean;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    injected.replaceIn(bean);
    if (bean instanceof FragmentCache cache) {
      engines.add(cache.engine());
    }
    return bean instanceof DataSource source && !early.remove(name, bean)
        ? watched(source, name)
        : bean;
  }

  private DataSource watched(DataSource source, String name) {
    boolean staysAsItIs =
        (SPRING_JDBC && TransactionAware.watchTarget(source, proxies))
            || injected.add(name, source);
    return staysAsItIs ? source : proxies.ofSameClass(source);
  }

  private void finishStart() {
    // A cache that Spring was handed, and did not make, has not been seen yet.
    beans.getBeanProvider(FragmentCache.class).forEach(cache -> engines.add(cache.engine()));
    if (engines.stream().anyMatch(Engine::hasSharedStore)) {
      watch.purgeEarlyWrites();
    }
  }

  /** A class apart, since it needs Spring JDBC. */
  private static final class TransactionAware {
    /** A transaction manager takes the target out of such a proxy, and commits on that. */
    static boolean watchTarget(DataSource source, DataSourceProxies proxies) {
      if (!(source instanceof TransactionAwareDataSourceProxy aware)) {
        return false;
      }
      DataSource target = aware.getTargetDataSource();
      if (target != null && !DataSourceProxies.isOne(target)) {
        aware.setTargetDataSource(proxies.ofSameInterfaces(target));
      }
      return true;
    }
  }
}
