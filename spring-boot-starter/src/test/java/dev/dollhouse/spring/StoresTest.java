package dev.dollhouse.spring;

import static dev.dollhouse.spring.Contexts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.store.redis.RedisStore;
import dev.dollhouse.internal.store.redis.RedisUrl;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Redis;
import dev.dollhouse.testservers.RedisCluster;
import dev.dollhouse.testservers.RedisSentinel;
import java.net.URI;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import redis.clients.jedis.UnifiedJedis;

class StoresTest {
  private static final String PASSWORD = "s3cret @:/%41+";

  @Test
  void usesTheHostAccountAndDatabaseOfSpringData() {
    try (Redis server = Redis.start()) {
      server.command("ACL", "SETUSER", "shop", "on", ">" + PASSWORD, "~*", "+@all");
      assertPurgeArrives(
          redis(server, "username=shop", "password=" + PASSWORD, "database=3"),
          () ->
              server.text("INFO", "keyspace").contains("db3:")
                  && server.text("CLIENT", "LIST").contains("user=shop"));
    }
  }

  @Test
  void usesARemoteStoreBeanUnlessAStoreIsNamed() {
    try (Redis server = Redis.start()) {
      Supplier<RemoteStore> store = () -> RedisStore.at(RedisUrl.parse(server.url()), "app");

      Contexts.with("dollhouse.store=memory")
          .withBean(RemoteStore.class, store)
          .run(
              context ->
                  assertThat(context.getBean(FragmentCache.class).engine().hasSharedStore())
                      .isFalse());
      assertPurgeArrives(
          Contexts.with().withBean(RemoteStore.class, store), () -> !server.keys().isEmpty());
    }
  }

  @Test
  void aUrlComesBeforeTheHost() {
    try (Redis named = Redis.start();
        Redis other = Redis.start()) {
      assertPurgeArrives(redis(other, "url=" + named.url()), () -> !named.keys().isEmpty());
      assertThat(other.keys()).isEmpty();
    }
  }

  @Test
  void usesTls() throws Exception {
    try (Redis server = Redis.startTls();
        AutoCloseable trusted = server.trust()) {
      URI url = URI.create(server.url());
      assertPurgeArrives(
          redis(server, "ssl.enabled=true", "host=" + url.getHost(), "port=" + url.getPort()),
          () -> !server.keys().isEmpty());
    }
  }

  @Test
  void usesSentinels() {
    try (RedisSentinel servers = RedisSentinel.start()) {
      assertPurgeArrives(
          redis(
              servers.replica(),
              "sentinel.master=" + RedisSentinel.MASTER_NAME,
              "sentinel.nodes[0]=" + servers.sentinel().address()),
          () -> !servers.master().keys().isEmpty());
    }
  }

  @Test
  void usesACluster() {
    try (RedisCluster servers = RedisCluster.start();
        Redis other = Redis.start()) {
      String nodes =
          servers.masters().stream().map(Redis::address).collect(Collectors.joining(","));
      assertPurgeArrives(
          redis(other, "cluster.nodes=" + nodes),
          () -> servers.masters().stream().anyMatch(master -> !master.keys().isEmpty()));
    }
  }

  @Test
  void aJedisBeanComesFirstAndTwoAreRefused() {
    try (Redis own = Redis.start();
        Redis other = Redis.start()) {
      ApplicationContextRunner one =
          redis(other).withBean("one", UnifiedJedis.class, () -> jedis(own));
      assertPurgeArrives(one, () -> !own.keys().isEmpty());
      assertRefused(
          one.withBean("two", UnifiedJedis.class, () -> jedis(own)), "dollhouse.store", "@Primary");
      assertThat(other.keys()).isEmpty();
    }
  }

  @Test
  void redisSettingsThatCannotBeFollowedAreRefused() {
    try (Redis server = Redis.start()) {
      for (String property :
          new String[] {
            "ssl.bundle=own", "sentinel.username=watcher", "masterreplica.nodes=" + server.address()
          }) {
        assertRefused(redis(server, property), "dollhouse.store", "UnifiedJedis bean");
      }
    }
  }

  @Test
  void usesTheDataSourceOnceFlywayHasRun() {
    var database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:starter;DB_CLOSE_DELAY=-1");
    var migratedFirst = new AtomicBoolean();
    assertPurgeArrives(
        Contexts.with("dollhouse.store=DataSource")
            .withBean(DataSource.class, () -> database)
            .withBean(
                "flywayInitializer",
                Boolean.class,
                () -> migratedFirst.compareAndSet(false, !hasTables(database)),
                definition -> definition.setLazyInit(true)),
        () -> hasTables(database));
    assertThat(migratedFirst).isTrue();
  }

  @Test
  void noDataSourceOrTwoAreRefused() {
    ApplicationContextRunner none = Contexts.with("dollhouse.store=datasource");
    assertRefused(none, "dollhouse.store", "DataSource");
    assertRefused(
        none.withBean("one", JdbcDataSource.class, JdbcDataSource::new)
            .withBean("two", JdbcDataSource.class, JdbcDataSource::new),
        "dollhouse.store",
        "@Primary");
  }

  private static ApplicationContextRunner redis(Redis server, String... properties) {
    ApplicationContextRunner runner =
        Contexts.with(
            "dollhouse.store=redis",
            "spring.data.redis.host=" + server.host(),
            "spring.data.redis.port=" + server.port());
    for (String property : properties) {
      runner = runner.withPropertyValues("spring.data.redis." + property);
    }
    return runner;
  }

  /** By reflection, since Jedis 6 and 8 have no client class in common. */
  private static UnifiedJedis jedis(Redis server) {
    URI url = URI.create(server.url());
    try {
      try {
        return (UnifiedJedis)
            Class.forName("redis.clients.jedis.RedisClient")
                .getMethod("create", URI.class)
                .invoke(null, url);
      } catch (ClassNotFoundException e) {
        return Class.forName("redis.clients.jedis.JedisPooled")
            .asSubclass(UnifiedJedis.class)
            .getConstructor(URI.class)
            .newInstance(url);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("No Jedis client", e);
    }
  }

  private static void assertPurgeArrives(ApplicationContextRunner runner, Callable<Boolean> seen) {
    runner.run(
        context -> {
          context.getBean(FragmentCache.class).invalidate("catalog");
          Await.until("the purge to reach the store", seen);
        });
  }

  private static boolean hasTables(DataSource database) {
    try (var connection = database.getConnection();
        var tables = connection.getMetaData().getTables(null, null, "DOLLHOUSE%", null)) {
      return tables.next();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
