package dev.dollhouse.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.druid.pool.DruidDataSource;
import com.zaxxer.hikari.HikariDataSource;
import dev.dollhouse.CacheSetup;
import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Database;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabase;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.jndi.JndiObjectFactoryBean;
import org.springframework.jndi.JndiTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** The SQL watch on each kind of data source that an application may define. */
class DataSourcesTest {
  private static final ThreadLocal<String> SHARD = ThreadLocal.withInitial(() -> "a");

  /** A cached value that shows the one row of a table. */
  static final class Banner {
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    final JdbcTemplate sql;
    final TransactionTemplate transaction;
    final AtomicInteger loads = new AtomicInteger();
    private final Engine engine;
    private final ValueCache<String, String> value;

    Banner(ApplicationContext context, DataSource source) {
      engine = context.getBean(FragmentCache.class).engine();
      sql = new JdbcTemplate(source);
      transaction = new TransactionTemplate(new DataSourceTransactionManager(source));
      value =
          context
              .getBean(FragmentCache.class)
              .values("banner" + NUMBERS.incrementAndGet(), Codec.text(), Duration.ofHours(1))
              .build(
                  unused -> {
                    loads.incrementAndGet();
                    return sql.queryForObject("select words from banner", String.class);
                  });
    }

    String get() {
      return value.get("");
    }

    void set(String words) {
      sql.update("update banner set words = ?", words);
    }

    void assertWatched() {
      set("first");
      assertThat(engine.settle()).isTrue();
      loads.set(0);
      assertThat(List.of(get(), get())).containsOnly("first");
      transaction.executeWithoutResult(
          status -> {
            set("undone");
            status.setRollbackOnly();
          });
      assertThat(get()).isEqualTo("first");
      assertThat(loads).hasValue(1);
      set("second");
      assertThat(get()).isEqualTo("second");
      transaction.executeWithoutResult(status -> set("third"));
      assertThat(get()).isEqualTo("third");
    }
  }

  static String newDatabase() {
    String url = Database.h2().newDatabase();
    Database.execute(
        url, "create table banner (words varchar(20))", "insert into banner values ('none')");
    return url;
  }

  private static HikariDataSource hikari() {
    var pool = new HikariDataSource();
    pool.setJdbcUrl(newDatabase());
    pool.setMaximumPoolSize(3);
    return pool;
  }

  private static JdbcDataSource finalClass() {
    var source = new JdbcDataSource();
    source.setURL(newDatabase());
    source.setUser("shop");
    source.setPassword(Database.PASSWORD);
    return source;
  }

  private static DataSource plain() {
    return new DriverManagerDataSource(newDatabase());
  }

  private static ApplicationContextRunner with(Supplier<DataSource> source) {
    return Contexts.with().withBean("dataSource", DataSource.class, source);
  }

  private static void assertWatched(ApplicationContext context, DataSource source) {
    new Banner(context, source).assertWatched();
  }

  private static void assertWatched(ApplicationContextRunner runner) {
    runner.run(context -> assertWatched(context, context.getBean("dataSource", DataSource.class)));
  }

  @Test
  void aPoolKeepsItsClassAndIsClosed() {
    HikariDataSource pool = hikari();
    with(() -> pool)
        .run(
            context -> {
              HikariDataSource bean = context.getBean(HikariDataSource.class);
              assertWatched(context, bean);
              assertWatched(context, bean.unwrap(HikariDataSource.class));
              assertThat(bean.getHikariPoolMXBean().getTotalConnections()).isPositive();
            });
    assertThat(pool.isClosed()).isTrue();
  }

  @Test
  void aFinalClassThatIsDeclaredAsADataSourceCanBeUnwrapped() {
    JdbcDataSource source = finalClass();
    with(() -> source)
        .run(
            context -> {
              assertWatched(context, context.getBean(DataSource.class));
              assertThat(context.getBean(DataSource.class).unwrap(JdbcDataSource.class))
                  .isSameAs(source);
            });
  }

  record Injected(DataSource byInterface, JdbcDataSource byClass) {}

  @Test
  void aBeanThatIsDeclaredAsAFinalClassIsInjectedAsThatAndWatchedAsADataSource() {
    Contexts.with()
        .withBean(Injected.class)
        .withBean(JdbcDataSource.class, DataSourcesTest::finalClass)
        .run(
            context -> {
              Injected injected = context.getBean(Injected.class);
              assertThat(injected.byClass()).isSameAs(context.getBean(JdbcDataSource.class));
              var banner = new Banner(context, injected.byInterface());
              banner.assertWatched();
              // Both ways to the database are in one transaction.
              banner.transaction.executeWithoutResult(
                  status ->
                      new JdbcTemplate(injected.byClass())
                          .update("update banner set words = 'shared'"));
              assertThat(banner.get()).isEqualTo("shared");
            });
  }

  @Test
  void aDataSourceThatWasRegisteredReadyMadeIsWatchedWhereItIsInjected() {
    Contexts.with()
        .withInitializer(
            context -> context.getBeanFactory().registerSingleton("dataSource", finalClass()))
        .withBean(Injected.class)
        .run(context -> assertWatched(context, context.getBean(Injected.class).byInterface()));
  }

  private static DruidDataSource druid() {
    var pool = new DruidDataSource();
    pool.setUrl(newDatabase());
    pool.setTestWhileIdle(false);
    return pool;
  }

  @Test
  void aPoolWithConnectionsOfItsOwnTypeIsWatched() {
    assertWatched(with(DataSourcesTest::druid));
  }

  static class Dao {
    final NamedParameterJdbcTemplate sql;

    Dao(DruidDataSource pool) {
      sql = new NamedParameterJdbcTemplate(new TransactionAwareDataSourceProxy(pool));
    }
  }

  static class LateDao implements InitializingBean {
    @Autowired DruidDataSource pool;
    JdbcTemplate sql;

    @Override
    public void afterPropertiesSet() {
      sql = new JdbcTemplate(pool);
    }
  }

  @Configuration
  static class DruidByClass {
    @Bean
    DruidDataSource dataSource() {
      return druid();
    }

    @Bean
    JdbcTemplate sql() {
      return new JdbcTemplate(dataSource());
    }

    @Bean
    DataSourceTransactionManager transactions() {
      return new DataSourceTransactionManager(dataSource());
    }
  }

  @Test
  void aPoolThatIsHandedOnByItsClassIsWatchedInTheBeansThatHoldIt() {
    Contexts.with()
        .withUserConfiguration(DruidByClass.class)
        .withBean(Dao.class)
        .withBean(LateDao.class)
        .run(
            context -> {
              Stream.of(
                      context.getBean(JdbcTemplate.class).getDataSource(),
                      context.getBean(DataSourceTransactionManager.class).getDataSource(),
                      context.getBean(Dao.class).sql.getJdbcTemplate().getDataSource(),
                      context.getBean(LateDao.class).sql.getDataSource())
                  .forEach(source -> assertWatched(context, source));
              assertThat(context.getBean(LateDao.class).pool)
                  .isSameAs(context.getBean(DruidDataSource.class));
            });
  }

  @Test
  void anEmbeddedDatabaseKeepsItsTypeAndIsShutDown() {
    EmbeddedDatabase database =
        new EmbeddedDatabaseBuilder()
            .setType(EmbeddedDatabaseType.H2)
            .generateUniqueName(true)
            .build();
    var sql = new JdbcTemplate(database);
    sql.execute("create table banner (words varchar(20)) as select 'none'");
    Contexts.with()
        .withBean(
            EmbeddedDatabase.class, () -> database, bean -> bean.setDestroyMethodName("shutdown"))
        .run(context -> assertWatched(context, context.getBean(EmbeddedDatabase.class)));
    assertThatThrownBy(() -> sql.execute("select * from banner"))
        .rootCause()
        .hasMessageContaining("not found");
  }

  @Test
  void aSingleConnectionStaysOpen() {
    assertWatched(with(() -> new SingleConnectionDataSource(newDatabase(), false)));
  }

  @Test
  void aDataSourceFromJndiIsWatched() {
    DataSource bound = plain();
    var lookup = new JndiObjectFactoryBean();
    lookup.setJndiName("jdbc/shop");
    lookup.setJndiTemplate(
        new JndiTemplate() {
          @Override
          public Object lookup(String name) {
            return bound;
          }
        });
    assertWatched(
        Contexts.with().withBean("dataSource", JndiObjectFactoryBean.class, () -> lookup));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void springsProxiesAreWatchedWhetherOrNotTheirTargetIsABean(boolean isBean) {
    for (UnaryOperator<DataSource> proxy :
        List.<UnaryOperator<DataSource>>of(
            LazyConnectionDataSourceProxy::new, TransactionAwareDataSourceProxy::new)) {
      assertWatched(
          Contexts.with()
              .withInitializer(
                  given -> {
                    var context = (GenericApplicationContext) given;
                    context.registerBean("pool", DataSource.class, DataSourcesTest::plain);
                    context.registerBean(
                        "dataSource",
                        DataSource.class,
                        () ->
                            proxy.apply(
                                isBean ? context.getBean("pool", DataSource.class) : plain()));
                  }));
    }
  }

  @Test
  void eachOfSeveralIsWatched() {
    with(DataSourcesTest::hikari)
        .withBean("archive", DataSource.class, DataSourcesTest::plain)
        .run(
            context ->
                context
                    .getBeansOfType(DataSource.class)
                    .values()
                    .forEach(each -> assertWatched(context, each)));
  }

  static class Router extends AbstractRoutingDataSource {
    @Override
    protected Object determineCurrentLookupKey() {
      return SHARD.get();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"router", "lazy"})
  void aRoutersTargetsAreWatchedAndKeptApart(String used) {
    Contexts.with("dollhouse.shared-thread-locals=DataSourcesTest.SHARD")
        .withInitializer(
            given -> {
              var context = (GenericApplicationContext) given;
              context.registerBean("a", DataSource.class, DataSourcesTest::plain);
              context.registerBean(
                  "router",
                  Router.class,
                  () -> {
                    var router = new Router();
                    router.setTargetDataSources(Map.of("a", context.getBean("a"), "b", plain()));
                    return router;
                  });
              context.registerBean(
                  "lazy",
                  DataSource.class,
                  () -> new LazyConnectionDataSourceProxy(context.getBean(Router.class)));
            })
        .run(
            context -> {
              var banner = new Banner(context, context.getBean(used, DataSource.class));
              banner.assertWatched();
              SHARD.set("b");
              try {
                assertThat(banner.get()).isEqualTo("none");
                banner.assertWatched();
              } finally {
                SHARD.remove();
              }
            });
  }

  record Auditor(DataSource source) implements BeanPostProcessor {}

  @Test
  void aDataSourceThatAPostProcessorNeedsIsWatched() {
    assertWatched(with(DataSourcesTest::plain).withBean(Auditor.class));
  }

  static class Tenants {
    @Autowired DataSource source;
  }

  static class TenantsSource extends DriverManagerDataSource {
    @Autowired Tenants tenants;
  }

  @Test
  void aCircularReferenceGetsTheWatchedDataSource() {
    var source = new TenantsSource();
    source.setUrl(newDatabase());
    with(() -> source)
        .withBean(Tenants.class)
        .withAllowCircularReferences(true)
        .run(
            context -> {
              assertThat(context.getBean(Tenants.class).source)
                  .isSameAs(context.getBean(DataSource.class));
              assertWatched(context, context.getBean(DataSource.class));
            });
  }

  @Test
  void sqlCanRunBeforeTheCacheExistsAndDoesNotMakeIt() {
    var cacheMade = new AtomicBoolean();
    assertWatched(
        with(DataSourcesTest::plain)
            .withBean(Migration.class)
            .withBean(
                "next",
                Boolean.class,
                () -> {
                  assertThat(cacheMade).isFalse();
                  return true;
                })
            .withBean(CacheSetup.class, () -> builder -> cacheMade.set(true)));
  }

  @Test
  void theCacheCanKeepItsEntriesInTheWatchedDatabase() {
    assertWatched(with(DataSourcesTest::hikari).withPropertyValues("dollhouse.store=datasource"));
  }

  @Test
  void aCacheThatIsOffLeavesTheDataSourceAlone() {
    DataSource source = plain();
    with(() -> source)
        .withPropertyValues("dollhouse.enabled=false")
        .run(context -> assertThat(context.getBean(DataSource.class)).isSameAs(source));
  }

  @Test
  void thePropertyDoesNotSpeakForACacheThatCodeTurnsOn() {
    ApplicationContextRunner off =
        with(DataSourcesTest::plain).withPropertyValues("dollhouse.enabled=false");
    assertWatched(off.withBean(CacheSetup.class, () -> builder -> builder.enabled(true)));
    assertWatched(
        off.withBean(
            FragmentCache.class, () -> FragmentCache.builder(Map.of()).release("1").build()));
  }

  record Migration(DataSource source) {
    Migration {
      new JdbcTemplate(source).update("update banner set words = 'migrated'");
    }
  }

  @Test
  void aNodeThatIsOffOrStillStartingPurgesForTheOthers() {
    String url = newDatabase();
    ApplicationContextRunner node =
        with(() -> new DriverManagerDataSource(url))
            .withPropertyValues("dollhouse.store=" + Database.h2().newDatabase());
    node.run(
        reader -> {
          var banner = new Banner(reader, reader.getBean(DataSource.class));
          Await.until("a hit", () -> isHit(banner));
          node.withPropertyValues("dollhouse.enabled=false")
              .run(
                  writer -> {
                    new Banner(writer, writer.getBean(DataSource.class)).set("elsewhere");
                    Await.until("the purge", () -> banner.get().equals("elsewhere"));
                  });
          Await.until("a hit", () -> isHit(banner));
          node.run(
              starting ->
                  assertThat(starting.getBean(FragmentCache.class).engine().settle()).isTrue());
          assertThat(banner.engine.settle()).isTrue();
          assertThat(isHit(banner)).as("a hit after a start that wrote nothing").isTrue();
          node.withBean(Migration.class)
              .run(starting -> Await.until("the purge", () -> banner.get().equals("migrated")));
        });
  }

  private static boolean isHit(Banner banner) {
    int before = banner.loads.get();
    banner.get();
    return banner.loads.get() == before;
  }
}
