package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.sql.SqlWatch;
import dev.dollhouse.testservers.Sources;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** The application only sets a library's thread-local, which its plugins read. None is a bean. */
class LibraryPluginsTest {
  /** Each test has a package of its own, since the plugins of the one before may still be known. */
  private static final String LIBRARY =
      """
      package org.acme%d;
      import java.sql.*;
      public class Tenants implements java.util.function.Consumer<String> {
        static final ThreadLocal<String> CURRENT = ThreadLocal.withInitial(() -> "none");
        public void accept(String tenant) { CURRENT.set(tenant); }
        public static class Inspector implements org.hibernate.resource.jdbc.spi.StatementInspector {
          public String inspect(String sql) { return "select '" + CURRENT.get() + "'"; }
        }
        public static class Router extends org.springframework.jdbc.datasource.DelegatingDataSource {
          public void afterPropertiesSet() {}
          public Connection getConnection() throws SQLException {
            return DriverManager.getConnection("jdbc:h2:mem:" + CURRENT.get());
          }
          public boolean isWrapperFor(Class<?> type) { return false; }
        }
      }
      """;

  private static final String QUERY = "select lower(database())";
  private static int libraries;

  private URLClassLoader loader;
  private FragmentCache cache;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    var sources = new Sources(folder);
    sources.addLibrary("Tenants", LIBRARY.formatted(++libraries));
    loader = sources.open();
    cache = FragmentCache.builder().release("1").build();
  }

  @AfterEach
  void close() throws Exception {
    cache.close();
    loader.close();
  }

  @ParameterizedTest
  @CsvSource({
    "hibernate.session_factory.statement_inspector, Tenants$Inspector",
    "hibernate.connection.datasource, Tenants$Router"
  })
  void aPluginOfAFactory(String setting, String plugin) throws Exception {
    Configuration configuration = Databases.of();
    configuration.getProperties().put(setting, create(plugin));
    try (SessionFactory factory = configuration.buildSessionFactory()) {
      assertEachTenantHasItsOwnValue(
          () ->
              factory.fromSession(
                  session -> session.createNativeQuery(QUERY, String.class).getSingleResult()));
    }
  }

  @Test
  void aDataSourceThatIsWrappedByHand() throws Exception {
    var jdbc = new JdbcTemplate(SqlWatch.wrap((DataSource) create("Tenants$Router"), cache));
    assertEachTenantHasItsOwnValue(() -> jdbc.queryForObject(QUERY, String.class));
  }

  @SuppressWarnings("unchecked")
  private void assertEachTenantHasItsOwnValue(Supplier<String> query) throws Exception {
    var tenants = (Consumer<String>) create("Tenants");
    var loads = new AtomicInteger();
    ValueCache<String, String> names =
        cache
            .values("names", Codec.text(), Duration.ofHours(1))
            .build(
                key -> {
                  loads.incrementAndGet();
                  return query.get();
                });
    for (String tenant : List.of("acme", "globex", "acme", "globex")) {
      tenants.accept(tenant);
      assertThat(names.get("")).isEqualTo(tenant);
    }
    assertThat(loads).hasValue(2);
  }

  private Object create(String name) throws ReflectiveOperationException {
    return loader.loadClass("org.acme" + libraries + "." + name).getConstructor().newInstance();
  }
}
