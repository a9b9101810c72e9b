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
 * Puts the SQL watch around each {@code DataSource} bean. It never asks Spring for the cache, which
 * may itself need a data source for its store. It notes each cache as Spring creates it instead.
 *
 * <p>Most beans are replaced by a proxy from {@link DataSourceProxies}. {@link InjectedDataSources}
 * handles those that cannot be.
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

  /**
   * Registers the watch ahead of the post-processors that are beans, since one of those may need a
   * data source.
   */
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

  /**
   * Replaces data sources before initialization too, since a factory bean builds its product from
   * its fields then.
   */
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
    // A cache that was registered as a ready-made singleton has passed no post-processor.
    beans.getBeanProvider(FragmentCache.class).forEach(cache -> engines.add(cache.engine()));
    if (engines.stream().anyMatch(Engine::hasSharedStore)) {
      watch.purgeEarlyWrites();
    }
  }

  /** A separate class, so that it is loaded only if Spring JDBC is present. */
  private static final class TransactionAware {
    /**
     * Watches the target of a {@link TransactionAwareDataSourceProxy} instead of the proxy, since a
     * transaction manager unwraps it and commits on the target. Returns false for any other data
     * source.
     */
    static boolean watchTarget(DataSource source, DataSourceProxies proxies) {
      if (!(source instanceof TransactionAwareDataSourceProxy aware)) {
        return false;
      }
      DataSource target = aware.getTargetDataSource();
      if (target != null && !DataSourceProxies.isWatchedProxy(target)) {
        aware.setTargetDataSource(proxies.ofSameInterfaces(target));
      }
      return true;
    }
  }
}
