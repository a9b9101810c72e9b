package dev.dollhouse.spring;

import dev.dollhouse.internal.spring.SpringSecurity;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.security.core.context.SecurityContextHolderStrategy;

/**
 * Starts to watch Spring Security's context before any bean exists. Otherwise a bean could keep the
 * unwatched {@code SecurityContextHolderStrategy} in a field, and read the user without that being
 * recorded.
 */
final class SecurityWatch implements BeanFactoryPostProcessor, BeanPostProcessor, DisposableBean {
  @Override
  public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
    SpringSecurity.acquire();
  }

  @Override
  public void destroy() {
    SpringSecurity.release();
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    // The bean may have set another strategy, as MODE_INHERITABLETHREADLOCAL does.
    SpringSecurity.watch();
    return bean instanceof SecurityContextHolderStrategy strategy
        ? SpringSecurity.watching(strategy)
        : bean;
  }
}
