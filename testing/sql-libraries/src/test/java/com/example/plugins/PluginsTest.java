package com.example.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import com.baomidou.dynamic.datasource.DynamicRoutingDataSource;
import com.baomidou.dynamic.datasource.toolkit.DynamicDataSourceContextHolder;
import com.github.pagehelper.PageHelper;
import com.github.pagehelper.PageInterceptor;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.testservers.Database;
import dev.dollhouse.testservers.Sources;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jooq.DSLContext;
import org.jooq.ExecuteListener;
import org.jooq.impl.DefaultExecuteListenerProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.UserCredentialsDataSourceAdapter;
import org.thymeleaf.ITemplateEngine;
import org.thymeleaf.context.Context;

/** The application only sets a library's thread-local, and the library changes the query by it. */
class PluginsTest {
  private static final String JOOQ_LIBRARY =
      """
      package org.acme;
      import java.util.function.Consumer;
      import org.jooq.*;
      public class Tenants implements ExecuteListener, Consumer<String> {
        private static final ThreadLocal<String> CURRENT = new ThreadLocal<>();
        public void accept(String tenant) { CURRENT.set(tenant); }
        public void renderEnd(ExecuteContext call) {
          call.sql(call.sql() + " where name = '" + CURRENT.get() + "'");
        }
      }
      """;

  private ConfigurableApplicationContext spring;

  @Mapper
  interface Names {
    @Select("select name from product order by name")
    List<String> all();

    @Select("select current_user")
    List<String> user();
  }

  public static class Catalog {
    private final AtomicInteger loads = new AtomicInteger();
    private final Names names;
    private final DSLContext jooq;

    Catalog(Names names, DSLContext jooq) {
      this.jooq = jooq;
      this.names = names;
    }

    String all() {
      loads.incrementAndGet();
      return String.join(" ", names.all());
    }

    String byJooq() {
      loads.incrementAndGet();
      return String.join(" ", jooq.fetch("select name from product").getValues(0, String.class));
    }

    String user() {
      loads.incrementAndGet();
      return String.join(" ", names.user());
    }
  }

  @EnableAutoConfiguration
  static class Shop {
    @Bean
    PageInterceptor paging() {
      return new PageInterceptor();
    }

    @Bean
    Catalog catalog(Names names, DSLContext jooq) {
      return new Catalog(names, jooq);
    }
  }

  private static DataSource database(String rows) {
    String url = Database.h2().newDatabase();
    Database.execute(
        url, "create table product (name varchar(9))", "insert into product values " + rows);
    return new DriverManagerDataSource(url);
  }

  private Catalog start(DataSource source, Object... others) {
    spring =
        new SpringApplicationBuilder(Shop.class)
            .web(WebApplicationType.NONE)
            .initializers(
                (GenericApplicationContext beans) -> {
                  beans.registerBean(DataSource.class, () -> source);
                  for (Object bean : others) {
                    beans.getBeanFactory().registerSingleton(bean.getClass().getName(), bean);
                  }
                })
            .properties("spring.flyway.enabled=false", "spring.jooq.sql-dialect=h2")
            .run();
    return spring.getBean(Catalog.class);
  }

  @AfterEach
  void stop() {
    spring.close();
    DynamicDataSourceContextHolder.clear();
  }

  private FragmentCache cache() {
    return spring.getBean(FragmentCache.class);
  }

  private String shown(Supplier<String> names) {
    return spring
        .getBean(ITemplateEngine.class)
        .process("block", new Context(Locale.ROOT, Map.of("names", names)))
        .strip();
  }

  @Test
  void aPageThatIsStartedBeforeTheLambdaIsTheOneShown() {
    Catalog catalog = start(database("('Jam'), ('Tea')"));
    for (int page : List.of(1, 2, 1, 2)) {
      PageHelper.startPage(page, 1, false);
      assertThat(shown(cache().lazy(catalog::all)))
          .isEqualTo(page == 1 ? "<p>Jam</p>" : "<p>Tea</p>");
    }
    assertThat(catalog.all()).as("the next query").isEqualTo("Jam Tea");
  }

  @Test
  void aPageThatIsStartedInsideTheLambdaIsCached() {
    Catalog catalog = start(database("('Jam'), ('Tea')"));
    for (int page : List.of(1, 2, 1, 2)) {
      Supplier<String> names =
          cache()
              .lazy(
                  () -> {
                    PageHelper.startPage(page, 1, false);
                    return catalog.all();
                  });
      assertThat(shown(names)).isEqualTo(page == 1 ? "<p>Jam</p>" : "<p>Tea</p>");
    }
    assertThat(catalog.loads).hasValue(2);
  }

  @Test
  void eachTargetOfALibrarysRouterHasItsOwnEntry() {
    var router =
        new DynamicRoutingDataSource(
            List.of(() -> Map.of("Jam", database("('Jam')"), "Tea", database("('Tea')"))));
    router.setPrimary("Jam");
    Catalog catalog = start(router);
    for (String tenant : List.of("Jam", "Tea", "Jam", "Tea")) {
      DynamicDataSourceContextHolder.push(tenant);
      assertThat(shown(cache().lazy(catalog::all))).isEqualTo("<p>" + tenant + "</p>");
      DynamicDataSourceContextHolder.poll();
    }
    assertThat(catalog.loads).hasValue(2);
  }

  @Test
  void eachDatabaseUserOfAThreadHasTheirOwnEntry() {
    String url = Database.h2().newDatabase();
    Database.execute(
        url, "create user ann password 'a' admin", "create user bob password 'a' admin");
    var users = new UserCredentialsDataSourceAdapter();
    users.setTargetDataSource(
        new DriverManagerDataSource(url.replaceAll("(?i);(user|password)=[^;]*", "")));
    users.setUsername("ann");
    users.setPassword("a");
    Catalog catalog = start(users);
    for (String user : List.of("ANN", "BOB", "ANN", "BOB")) {
      users.setCredentialsForCurrentThread(user, "a");
      assertThat(shown(cache().lazy(catalog::user))).isEqualTo("<p>" + user + "</p>");
    }
    assertThat(catalog.loads).hasValue(2);
  }

  @Test
  @SuppressWarnings("unchecked")
  void eachTenantOfAJooqListenerHasItsOwnEntry(@TempDir Path folder) throws Exception {
    var sources = new Sources(folder);
    sources.addLibrary("Tenants", JOOQ_LIBRARY);
    try (URLClassLoader loader = sources.open()) {
      Object tenants = loader.loadClass("org.acme.Tenants").getConstructor().newInstance();
      Catalog catalog =
          start(
              database("('Jam'), ('Tea')"),
              new DefaultExecuteListenerProvider((ExecuteListener) tenants));
      for (String tenant : List.of("Jam", "Tea", "Jam", "Tea")) {
        ((Consumer<String>) tenants).accept(tenant);
        assertThat(shown(cache().lazy(catalog::byJooq))).isEqualTo("<p>" + tenant + "</p>");
      }
      assertThat(catalog.loads).hasValue(2);
    }
  }
}
