package dev.dollhouse.benchmarks.store;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.SetParams;

/** Keeps the cards in Redis, through Jedis's default pool. */
final class RedisCards extends RemoteCards {
  private final UnifiedJedis redis;

  RedisCards(String url) {
    this.redis = RedisClient.create(URI.create(url));
  }

  @Override
  List<@Nullable String> read(String[] keys) {
    return new ArrayList<>(redis.mget(keys));
  }

  @Override
  void write(String key, String card) {
    redis.set(key, card, SetParams.setParams().ex(Duration.ofDays(1).toSeconds()));
  }

  @Override
  public void close() {
    redis.close();
  }
}
