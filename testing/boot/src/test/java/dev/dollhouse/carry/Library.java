package dev.dollhouse.carry;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.zaxxer.hikari.HikariDataSource;
import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.hibernate.EntityPurging;
import dev.dollhouse.scenarios.site.Container;
import dev.dollhouse.scenarios.site.FakeClock;
import dev.dollhouse.scenarios.site.Tomcat;
import dev.dollhouse.servlet.DollhouseInitializer;
import dev.dollhouse.sql.SqlWatch;
import dev.dollhouse.thymeleaf.CacheDialect;
import jakarta.persistence.EntityManagerFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.web.context.support.GenericWebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.config.annotation.EnableWebMvc;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;

/** One running copy of an application with Spring's caches and executors, on Boot or without. */
record Library(ApplicationContext spring, int port, AutoCloseable server) implements AutoCloseable {
  /** How long Spring's caches keep a value. */
  static final Duration SPRING_TTL = Duration.ofMinutes(10);

  private static CacheSetup setup(boolean enabled, FakeClock clock) {
    return builder ->
        builder
            .enabled(enabled)
            .clock(clock)
            .release("1")
            .set("dollhouse.pages", "/page/* 1h")
            .userResolver(request -> request.header("X-User"));
  }

  static Library onBoot(boolean enabled, FakeClock clock) {
    ApplicationContextInitializer<GenericApplicationContext> beans =
        all -> {
          all.registerBean(FakeClock.class, () -> clock);
          all.registerBean(CacheSetup.class, () -> setup(enabled, clock));
        };
    ConfigurableApplicationContext spring =
        new SpringApplicationBuilder(OnBoot.class)
            .initializers(beans)
            .run(
                "--server.port=0",
                "--server.shutdown=immediate",
                "--server.servlet.context-path=" + Container.CONTEXT_PATH,
                "--spring.main.banner-mode=off",
                "--spring.jpa.hibernate.ddl-auto=create",
                "--dollhouse.enabled=" + enabled);
    int port = spring.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    return new Library(spring, port, spring);
  }

  /** The cache finds Spring's beans only after they have been made and injected. */
  static Library withoutBoot(boolean enabled, String database, FakeClock clock) throws Exception {
    FragmentCache.Builder builder = FragmentCache.builder();
    setup(enabled, clock).configure(builder);
    FragmentCache cache = builder.build();
    var pool = new HikariDataSource();
    pool.setJdbcUrl(database);
    pool.setMinimumIdle(1);
    var spring = new GenericWebApplicationContext();
    spring.registerBean(FakeClock.class, () -> clock);
    spring.registerBean(FragmentCache.class, () -> cache);
    spring.registerBean(DataSource.class, () -> enabled ? SqlWatch.wrap(pool, cache) : pool);
    new AnnotatedBeanDefinitionReader(spring).register(WithoutBoot.class);
    var tomcat = new Tomcat();
    int port =
        tomcat.start(
            (classes, context) -> {
              new DollhouseInitializer(cache).onStartup(null, context);
              var dispatcher = context.addServlet("dispatcher", new DispatcherServlet(spring));
              dispatcher.addMapping("/");
              dispatcher.setAsyncSupported(true);
              dispatcher.setLoadOnStartup(1);
            },
            Path.of("target").toAbsolutePath());
    EntityPurging.attach(cache, spring.getBean(EntityManagerFactory.class));
    return new Library(
        spring,
        port,
        () -> {
          tomcat.stop();
          spring.close();
          pool.close();
        });
  }

  @Override
  public void close() throws Exception {
    server.close();
  }

  @EnableCaching
  @EnableAsync(proxyTargetClass = true)
  @Import({Books.class, Titles.class, LibraryController.class})
  static class Common {
    @Bean
    Caffeine<Object, Object> caffeine(FakeClock clock) {
      return Caffeine.newBuilder()
          .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
          .expireAfterWrite(SPRING_TTL);
    }
  }

  @EnableAutoConfiguration
  @Import(Common.class)
  static class OnBoot {
    @Bean
    SecurityFilterChain open(HttpSecurity http) throws Exception {
      return http.build();
    }
  }

  @EnableWebMvc
  @EnableTransactionManagement
  @Import(Common.class)
  static class WithoutBoot {
    @Bean
    CacheManager cacheManager(Caffeine<Object, Object> caffeine) {
      var manager = new CaffeineCacheManager();
      manager.setCaffeine(caffeine);
      return manager;
    }

    @Bean
    LocalContainerEntityManagerFactoryBean entityManagerFactory(DataSource source) {
      var factory = new LocalContainerEntityManagerFactoryBean();
      factory.setDataSource(source);
      factory.setPackagesToScan(Book.class.getPackageName());
      factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
      factory.setJpaPropertyMap(Map.of("hibernate.hbm2ddl.auto", "create-only"));
      return factory;
    }

    @Bean
    JpaTransactionManager transactionManager(EntityManagerFactory factory) {
      return new JpaTransactionManager(factory);
    }

    @Bean
    SpringTemplateEngine templateEngine(FragmentCache cache) {
      var templates = new ClassLoaderTemplateResolver();
      templates.setPrefix("templates/");
      templates.setSuffix(".html");
      var engine = new SpringTemplateEngine();
      engine.setTemplateResolver(templates);
      engine.addDialect(new CacheDialect(cache));
      return engine;
    }

    @Bean
    ThymeleafViewResolver viewResolver(SpringTemplateEngine engine) {
      var views = new ThymeleafViewResolver();
      views.setTemplateEngine(engine);
      return views;
    }
  }
}
