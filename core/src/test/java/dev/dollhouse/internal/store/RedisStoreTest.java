package dev.dollhouse.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.PurgeLog;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.store.redis.RedisStore;
import dev.dollhouse.internal.store.redis.RedisUrl;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.testservers.Redis;
import dev.dollhouse.testservers.RedisCluster;
import dev.dollhouse.testservers.RedisSentinel;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@Tag("slow")
class RedisStoreTest {
  private static RemoteStore at(String url, String namespace) {
    return RedisStore.at(RedisUrl.parse(url), namespace);
  }

  @Nested
  class Standalone extends NativeLogContract {
    @AutoClose final Redis redis = Redis.start();

    @Override
    protected RemoteStore connect(String name) {
      return at(redis.url(), name);
    }

    @Test
    void aBulkImportLeavesABoundedLogThatSparesOtherTypes() {
      var node = new PurgeLogReplica(store, null);
      node.poll();
      Position start = node.position();
      node.purge(IntStream.range(0, 60_000).mapToObj(i -> Purge.tag("product/" + i)).toList());
      node.poll();
      node.purge(
          IntStream.range(60_000, 120_000).mapToObj(i -> Purge.tag("product/" + i)).toList());
      node.poll();
      tidy();
      assertThat(((DelegatedLog) backend.log()).log().size())
          .isBetween(90_000L, (long) PurgeLog.MAX_TAGS);
      var late = new PurgeLogReplica(store, null);
      late.poll();
      assertThat(late.holds(new Stamp(start, List.of("product/0"), 0))).isFalse();
      assertThat(late.holds(new Stamp(start, List.of("review/0", "menu"), 0))).isTrue();
    }

    @Test
    void aFullServerStillTakesPurgesAndStartsALog() {
      Position start = append();
      redis.command("CONFIG", "SET", "maxmemory", 1);
      assertThat(append(Purge.tag("a"))).isEqualTo(new Position(start.generation(), 1));
      redis.command("DEL", "dollhouse:" + namespace + ":{log}");
      assertThat(append(Purge.tag("a")).generation()).isNotEqualTo(start.generation());
    }

    @Test
    void aLogOfTheWrongTypeIsReplaced() {
      redis.command("SET", "dollhouse:" + namespace + ":{log}", "garbage");
      append(Purge.tag("a"));
      assertThat(after(Position.NONE)).containsExactly(Purge.tag("a"));
    }
  }

  @Nested
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class Cluster extends NativeLogContract {
    @AutoClose final RedisCluster cluster = RedisCluster.start();

    @Override
    protected RemoteStore connect(String name) {
      return at(cluster.url(), name);
    }
  }

  @Nested
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class Sentinel extends NativeLogContract {
    @AutoClose final RedisSentinel sentinel = RedisSentinel.start();

    @Override
    protected RemoteStore connect(String name) {
      return at(sentinel.url(), name);
    }
  }
}
