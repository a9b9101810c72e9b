package dev.dollhouse.spring;

import dev.dollhouse.internal.spring.BeanHooks;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;

/**
 * Hooks into Spring's caches and executors, and MyBatis's caches, as each bean is created. Later
 * would be too late, since another bean may by then hold the cache where it cannot be found.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "dollhouse.enabled", matchIfMissing = true)
@Conditional(WithSupportedVersions.class)
final class BeanHooksConfiguration {
  @Bean
  static BeanHooks dollhouseBeanHooks() {
    return new BeanHooks();
  }
}
