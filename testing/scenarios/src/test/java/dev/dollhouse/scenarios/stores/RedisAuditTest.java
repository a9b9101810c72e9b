package dev.dollhouse.scenarios.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.google.common.base.Splitter;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ScheduledPurge;
import dev.dollhouse.report.StoreAudit;
import dev.dollhouse.report.StoreAudit.Group;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Example;
import dev.dollhouse.testservers.Redis;
import dev.dollhouse.testservers.RedisCluster;
import dev.dollhouse.testservers.RedisSentinel;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisCluster;

/** The audit of Redis, however it is reached. */
@Tag("jedis")
class RedisAuditTest extends OnAuditedStore {
  @Test
  void onOneServerWithoutKeysOrValues() {
    Redis redis = own(Redis.start());

    assertAuditsAndDeletes(redis.url());

    assertThat(redis.calls("keys") + redis.calls("get")).isZero();
    assertThat(redis.calls("unlink")).isEqualTo(300);
  }

  @Test
  void behindSentinel() {
    assertAuditsAndDeletes(own(RedisSentinel.start()).url());
  }

  @Test
  @SuppressWarnings("deprecation") // It is the one cluster client that Jedis 6 and 8 both have.
  void onEveryMasterOfACluster() {
    RedisCluster cluster = own(RedisCluster.start());
    var jedis = own(new JedisCluster(Set.of(HostAndPort.from(cluster.masters().get(0).address()))));
    for (int n = 0; n < 30; n++) {
      jedis.set("session:" + n, "private");
    }

    assertAuditsAndDeletes(cluster.url());

    FragmentCache cache = cache(FragmentCache.builder().redis(jedis));
    assertThat(group(cache.audit(), "session:*").count()).isEqualTo(30);
    assertThat(cache.deleteEntries("value/cards")).isEqualTo(20);
    try (var ofOneNode = FragmentCache.builder().store(cluster.masters().get(0).url()).build()) {
      assertThatIllegalStateException()
          .isThrownBy(ofOneNode::audit)
          .withMessageContaining("use redis-cluster://");
    }
  }

  @Test
  void throughTheApplicationsOwnClient() throws Exception {
    var jedis = own(RedisClientsTest.clientWithDefaults(own(Redis.start())));

    assertAuditsAndDeletes(cache(FragmentCache.builder().redis(jedis)));
  }

  @Test
  void aFrozenServerFailsTheAudit() {
    Redis redis = own(Redis.start());

    assertFailsWhile(redis::freeze, redis::thaw, cache(redis.url()));
  }

  @Test
  void aFullServerShowsWhatFilledIt() {
    Redis redis = own(Redis.start());
    FragmentCache cache = cache(redis.url());
    fill(cache, "card", 10);
    redis.command(
        "EVAL",
        """
        for i = 1, 10000 do
          redis.call('SET', 'views/footer/products/' .. i, string.rep('x', 500))
          redis.call('SET', 'views/footer/search?q=' .. i, string.rep('x', 500))
          redis.call('SETEX', 'views/menu/' .. redis.sha1hex(i), 3600, 'x')
        end
        """,
        0);
    redis.command("CONFIG", "SET", "maxmemory", "2mb");

    StoreAudit audit = cache.audit();

    assertThat(audit.keys()).isEqualTo(redis.number("DBSIZE"));
    assertThat(audit.sampled()).isBetween(1_000L, 10_000L);
    Group footer = audit.groups().get(0);
    assertThat(footer).returns("views/footer/*", Group::name).returns(0.0, Group::expiringShare);
    assertThat(footer.count()).isBetween(18_000L, 22_000L);
    assertThat(footer.memoryShare()).isGreaterThan(0.8);
    assertThat(group(audit, "views/menu/*").expiringShare()).isOne();
    assertThat(cache.deleteEntries("value/card")).isEqualTo(10);
  }

  @Test
  void theManualsAclAllowsEverythingThatANodeDoes() throws Exception {
    Redis redis = own(Redis.start());
    String acl = Example.in("docs/stores.md", "ACL SETUSER").text().strip();
    redis.command(Splitter.on(' ').splitToList(acl).toArray());
    redis.command("SET", "session:ann", "private");
    String url = "redis://shop:PASSWORD@" + redis.address();
    pair(url).assertEntriesAndPurgesCross();
    FragmentCache cache = cache(FragmentCache.builder().store(url).namespace("b").mode("dev"));

    assertAuditsAndDeletes(cache);
    ScheduledPurge purge = cache.invalidateAt(Instant.now().plusSeconds(3600), "sale");
    FragmentCache other = cache(FragmentCache.builder().store(url).namespace("b"));
    Await.until("the other node has the purge", () -> !other.scheduledPurges().isEmpty());
    purge.cancel();
    Await.until("the other node has dropped it", () -> other.scheduledPurges().isEmpty());
    Await.until(
        "dev mode has read the policy",
        () -> cache.report().findings().stream().anyMatch(f -> f.id().equals("eviction-policy")));

    assertThat(cache.audit().groups())
        .extracting(Group::name)
        .contains(
            "(keys that this Redis user may not measure)",
            "purge log (namespace b)",
            "scheduled purges (namespace b)");
    assertThat(redis.command("ACL", "LOG"))
        .isInstanceOfSatisfying(List.class, RedisAuditTest::assertOnlyKeysWereRefused);
  }

  private static void assertOnlyKeysWereRefused(List<?> log) {
    assertThat(log)
        .isNotEmpty()
        .allSatisfy(
            denial -> assertThat((byte[]) ((List<?>) denial).get(3)).asString().isEqualTo("key"));
  }
}
