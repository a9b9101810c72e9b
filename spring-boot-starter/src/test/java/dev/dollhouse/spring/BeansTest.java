package dev.dollhouse.spring;

import static dev.dollhouse.spring.Contexts.settings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.servlet.Caching;
import dev.dollhouse.servlet.StartFilter;
import dev.dollhouse.servlet.WatchFilter;
import dev.dollhouse.testservers.Example;
import dev.dollhouse.thymeleaf.CacheDialect;
import org.junit.jupiter.api.Test;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;

class BeansTest {
  private final WebApplicationContextRunner web =
      new WebApplicationContextRunner()
          .withConfiguration(Contexts.STARTER)
          .withPropertyValues("dollhouse.release=1");

  static class Setups {
    @Bean
    @Order(2)
    CacheSetup second() {
      return builder -> builder.namespace("second");
    }

    @Bean
    @Order(1)
    CacheSetup first() {
      return builder -> builder.namespace("first").part("tenant", request -> "a");
    }
  }

  @Test
  void setupsRunInOrderAfterTheProperties() {
    Contexts.with("dollhouse.namespace=property")
        .withUserConfiguration(Setups.class)
        .run(
            context -> {
              assertThat(settings(context).namespace()).isEqualTo("second");
              assertThat(settings(context).parts()).containsKey("tenant");
            });
  }

  @Test
  void theManualsSetupAddsItsPart() {
    Class<?> configuration =
        Example.in("docs/spring-boot.md", "@Bean")
            .java()
            .importing(Bean.class)
            .declare("getClass()");

    Contexts.with()
        .withUserConfiguration(configuration)
        .run(context -> assertThat(settings(context).partsForAll()).containsExactly("tenant"));
  }

  static class Own {
    @Bean
    FragmentCache ownCache() {
      return FragmentCache.builder().release("own").build();
    }

    @Bean
    CacheDialect ownDialect(FragmentCache cache) {
      return new CacheDialect(cache);
    }

    @Bean
    StartFilter ownStart(FragmentCache cache) {
      return new StartFilter(cache);
    }

    @Bean
    WatchFilter ownWatch(FragmentCache cache) {
      return new WatchFilter(cache);
    }

    @Bean
    DollhouseMeters ownMeters(FragmentCache cache) {
      return new DollhouseMeters(() -> cache);
    }

    @Bean
    DollhouseEndpoint ownEndpoint(FragmentCache cache) {
      return new DollhouseEndpoint(cache);
    }
  }

  @Test
  void eachBeanBacksOff() {
    String[] ours = {
      "fragmentCache",
      "cacheDialect",
      "dollhouseStart",
      "dollhouseWatch",
      "dollhouseMeters",
      "dollhouseEndpoint"
    };
    web.run(context -> assertThat(context.getBeanDefinitionNames()).contains(ours));
    web.withUserConfiguration(Own.class)
        .run(
            context -> {
              assertThat(context.getBeanDefinitionNames()).doesNotContain(ours);
              assertThat(Caching.cache(context.getServletContext()))
                  .isSameAs(context.getBean("ownCache"));
            });
  }

  static class Registrations {
    @Bean
    FilterRegistrationBean<StartFilter> ownStart() {
      return new FilterRegistrationBean<>(new StartFilter());
    }

    @Bean
    FilterRegistrationBean<WatchFilter> ownWatch() {
      return new FilterRegistrationBean<>(new WatchFilter());
    }
  }

  @Test
  void theFiltersBackOffForRegistrationsToo() {
    web.withUserConfiguration(Registrations.class)
        .run(
            context ->
                assertThat(context)
                    .doesNotHaveBean("dollhouseStart")
                    .doesNotHaveBean("dollhouseWatch"));
  }

  @Test
  void theCacheIsPublishedWhenBeansAreLazy() {
    web.withInitializer(
            context ->
                context.addBeanFactoryPostProcessor(
                    new LazyInitializationBeanFactoryPostProcessor()))
        .run(
            context ->
                assertThat(Caching.cache(context.getServletContext()))
                    .isSameAs(context.getBean(FragmentCache.class)));
  }
}
