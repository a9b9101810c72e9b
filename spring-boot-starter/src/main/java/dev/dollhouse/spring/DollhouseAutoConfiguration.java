package dev.dollhouse.spring;

import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.hibernate.EntityPurging;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.persistence.EntityManagerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Builds the cache from the {@code dollhouse.*} properties and any {@link CacheSetup} beans. It
 * connects the cache to Thymeleaf, data sources, Hibernate, Micrometer and Actuator, if the
 * application has them.
 *
 * <p>It is the last auto-configuration, so that its last filter runs after other filters with the
 * same order.
 */
@AutoConfiguration
@AutoConfigureOrder(Ordered.LOWEST_PRECEDENCE)
@Import({WebConfiguration.class, BeanHooksConfiguration.class, ActuatorPurges.class})
public final class DollhouseAutoConfiguration {
  @Bean
  @ConditionalOnMissingBean
  FragmentCache fragmentCache(
      ConfigurableEnvironment environment,
      ConfigurableListableBeanFactory beans,
      ObjectProvider<CacheSetup> setups) {
    FragmentCache.Builder builder = BootSettings.builder(environment, beans);
    setups.orderedStream().forEach(setup -> setup.configure(builder));
    FragmentCache cache = builder.build();
    // A bean may use a value cache during start-up, before dollhouseBeans has run.
    cache.engine().environment().addBeans(beans);
    return cache;
  }

  /**
   * Gives the bean factory to every cache, including one that the application built, so that the
   * beans are searched before the first request.
   */
  @Bean
  SmartInitializingSingleton dollhouseBeans(
      ObjectProvider<FragmentCache> caches, ConfigurableListableBeanFactory beans) {
    return () -> caches.forEach(cache -> cache.engine().environment().addBeans(beans));
  }

  @Bean
  @ConditionalOnWebApplication
  static DevToolsEdits dollhouseDevToolsEdits(ObjectProvider<FragmentCache> cache) {
    return new DevToolsEdits(cache::getObject);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      name = {"org.thymeleaf.TemplateEngine", "dev.dollhouse.thymeleaf.CacheDialect"})
  static class Thymeleaf {
    @Bean
    @ConditionalOnMissingBean
    CacheDialect cacheDialect(FragmentCache cache) {
      return new CacheDialect(cache);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "dev.dollhouse.sql.SqlWatch")
  static class Sql {
    @Bean
    static DataSourceWatch.Installer dollhouseDataSourceWatch() {
      return new DataSourceWatch.Installer();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      name = {
        "jakarta.persistence.EntityManagerFactory",
        "org.hibernate.SessionFactory",
        "dev.dollhouse.hibernate.EntityPurging"
      })
  static class Entities {
    @Bean
    @ConditionalOnMissingBean(name = "dollhouseEntityPurging")
    SmartInitializingSingleton dollhouseEntityPurging(
        FragmentCache cache, ObjectProvider<EntityManagerFactory> factories) {
      return () -> factories.forEach(factory -> EntityPurging.attach(cache, factory));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.security.core.context.SecurityContextHolder")
  @Conditional(WithSupportedVersions.class)
  static class Security {
    @Bean
    static SecurityWatch dollhouseSecurityWatch() {
      return new SecurityWatch();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "io.micrometer.core.instrument.MeterRegistry")
  static class Metrics {
    @Bean
    @ConditionalOnMissingBean
    DollhouseMeters dollhouseMeters(ObjectProvider<FragmentCache> cache) {
      return new DollhouseMeters(cache::getObject);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.boot.actuate.endpoint.annotation.Endpoint")
  static class Actuator {
    @Bean
    @ConditionalOnMissingBean
    DollhouseEndpoint dollhouseEndpoint(FragmentCache cache) {
      return new DollhouseEndpoint(cache);
    }
  }
}
