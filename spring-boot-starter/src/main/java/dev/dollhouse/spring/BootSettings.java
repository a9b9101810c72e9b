package dev.dollhouse.spring;

import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.settings.Release;
import dev.dollhouse.internal.settings.Setting;
import dev.dollhouse.internal.settings.Settings;
import dev.dollhouse.internal.settings.StoreChoice;
import dev.dollhouse.internal.web.WebRelease;
import dev.dollhouse.spi.Cdn;
import dev.dollhouse.spi.RemoteStore;
import jakarta.servlet.ServletContext;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.ConfigurableEnvironment;

/** Creates the cache's builder from a Boot application's defaults, properties and beans. */
final class BootSettings {
  private static final String FLYWAY = "flywayInitializer";

  private BootSettings() {}

  static FragmentCache.Builder builder(
      ConfigurableEnvironment environment, ConfigurableListableBeanFactory beans) {
    FragmentCache.Builder builder =
        FragmentCache.builder(Map.of())
            .namespace(Settings.namespaceOf(environment.getProperty("spring.application.name", "")))
            .release(() -> release(beans));
    // DevTools adds this source only while it is active, so not to a packaged application or a
    // test.
    if (environment.getPropertySources().contains("devtools")) {
      builder.mode("dev");
    }
    Map<Setting, String> settings = BootProperties.of(environment);
    settings.forEach((setting, value) -> builder.set(setting.fullName(), value));
    String store = Settings.word(settings.getOrDefault(Setting.STORE, ""));
    if (store.equals(StoreChoice.BOOT_DATA_SOURCE)) {
      builder.store(dataSource(beans));
    } else if (store.equals(StoreChoice.BOOT_REDIS)) {
      BootRedis.use(builder, Binder.get(environment), beans);
    } else if (!settings.containsKey(Setting.STORE)) {
      beans.getBeanProvider(RemoteStore.class).ifAvailable(builder::store);
    }
    if (!settings.containsKey(Setting.CDN)) {
      beans.getBeanProvider(Cdn.class).ifAvailable(builder::cdn);
    }
    return builder;
  }

  /**
   * Tells whether the cache is certain to be off and to have no shared store, so that no node needs
   * this node's purges.
   */
  static boolean isUnused(ConfigurableListableBeanFactory beans) {
    return isOffAndAlone(beans.getBean(ConfigurableEnvironment.class))
        && Stream.of(CacheSetup.class, RemoteStore.class)
            .allMatch(type -> beans.getBeanNamesForType(type, true, false).length == 0)
        && Stream.of(beans.getBeanNamesForType(FragmentCache.class, true, false))
            .allMatch(name -> isStarters(beans, name));
  }

  private static boolean isOffAndAlone(ConfigurableEnvironment environment) {
    try {
      Map<Setting, String> settings = BootProperties.of(environment);
      return !Setting.ENABLED.flag(settings.getOrDefault(Setting.ENABLED, "true"))
          && Settings.word(settings.getOrDefault(Setting.STORE, "memory")).equals("memory");
    } catch (IllegalArgumentException e) {
      // Building the cache reports the mistake.
      return false;
    }
  }

  /**
   * Tells whether a cache bean is the starter's own. The properties do not apply to a cache that
   * the application builds.
   */
  private static boolean isStarters(ConfigurableListableBeanFactory beans, String name) {
    return beans.containsBeanDefinition(name)
        && DollhouseAutoConfiguration.class
            .getName()
            .equals(beans.getBeanDefinition(name).getFactoryBeanName());
  }

  /**
   * Returns the release's fingerprint. A WAR is read through its servlet context, since the class
   * loader cannot list a WAR that was not unpacked.
   */
  private static String release(ConfigurableListableBeanFactory beans) {
    return beans.getSingleton("servletContext") instanceof ServletContext context
            && WebRelease.isWar(context)
        ? WebRelease.of(context)
        : Release.ofClassPath(beans.getBeanClassLoader());
  }

  private static DataSource dataSource(ListableBeanFactory beans) {
    DataSource dataSource = beans.getBeanProvider(DataSource.class).getIfUnique();
    if (dataSource == null) {
      throw Setting.STORE.bad(
          "asks for the application's DataSource, and there is none, or several. Mark one @Primary, or give a jdbc: URL.");
    }
    // Flyway refuses a new schema that already has tables, so it runs before the store makes its
    // own.
    if (beans.containsBean(FLYWAY)) {
      var unused = beans.getBean(FLYWAY);
    }
    return dataSource;
  }
}
