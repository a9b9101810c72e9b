package dev.dollhouse.internal.store.redis;

import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.spi.RemoteStoreProvider;
import java.util.Set;

/** Opens Redis from a URL. It loads without Jedis, so that it can say that Jedis is missing. */
public final class RedisProvider implements RemoteStoreProvider {
  @Override
  public Set<String> schemes() {
    return Set.of(
        "redis", "rediss", "redis-cluster", "rediss-cluster", "redis-sentinel", "rediss-sentinel");
  }

  @Override
  public void check(String url) {
    checkJedis();
    var unused = RedisUrl.parse(url);
  }

  /** Throws if the application lacks Jedis. */
  public static void checkJedis() {
    try {
      var unused =
          Class.forName(
              "redis.clients.jedis.UnifiedJedis", false, RedisProvider.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      throw new IllegalArgumentException(
          "names Redis, and Jedis is not on the class path. Add the dependency redis.clients:jedis.",
          e);
    }
  }

  @Override
  public RemoteStore open(String url, Context context) {
    return RedisStore.at(RedisUrl.parse(url), context.namespace());
  }
}
