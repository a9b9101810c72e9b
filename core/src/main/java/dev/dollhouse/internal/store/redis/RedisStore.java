package dev.dollhouse.internal.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.dollhouse.internal.store.Secrets;
import dev.dollhouse.internal.store.StoreKeys;
import dev.dollhouse.spi.NativeLog;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.spi.Shard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.UnifiedJedis;

/**
 * Redis as a {@link RemoteStore}. Each entry is a string under a key from {@link StoreKeys}. The
 * whole purge log is one sorted set, so that Redis can evict only all of it or none.
 */
public final class RedisStore implements RemoteStore {

  private static final Script WRITE = new Script("write");
  private static final Script REPLACE = new Script("replace");

  private static final Script MEMORY = new Script("memory");

  private static final String LACKS_COMMAND =
      "The server lacks a command. Use Redis 4.0 or later, with scripts, and rename no command.";

  /** The fix for each error, by a word in the error's message. */
  private static final ImmutableMap<String, String> FIXES =
      ImmutableMap.<String, String>builder()
          .put("OOM", "Set maxmemory-policy to volatile-lru or allkeys-lru, or raise maxmemory.")
          .put(
              "MISCONF",
              "Redis refuses writes since it cannot save. Mend its disk, or turn saving off.")
          .put(
              "NOREPLICAS",
              "Redis refuses writes until it has as many replicas as min-replicas-to-write.")
          .put("READONLY", "Name the master, or use redis-sentinel://.")
          .put("MOVED", "It is a cluster: use redis-cluster://.")
          .put("cluster_enabled", "It is a cluster: use redis-cluster://.")
          .put("WRONGPASS", "Check the user and password.")
          .put("NOAUTH", "Give the password, as in redis://:password@host.")
          .put(
              "HELLO",
              "This Redis lacks HELLO. Set no protocol on your client, or give a redis:// URL.")
          .put(
              "NOPERM",
              "Allow the user the keys dollhouse:* and the commands @read, @write and EVAL.")
          .put("can't run this command", "Allow the user the commands @read and @write.")
          .put("unknown command", LACKS_COMMAND)
          .put("Unknown Redis command", LACKS_COMMAND)
          .buildOrThrow();

  private final Client client;
  private final Secrets secrets;
  private final StoreKeys keys;

  private RedisStore(Client client, Secrets secrets, String namespace) {
    this.client = client;
    this.secrets = secrets;
    this.keys = new StoreKeys(namespace);
  }

  public static RemoteStore at(RedisUrl url, String namespace) {
    return new RedisStore(new Client(url), url.secrets(), namespace);
  }

  /** Uses the application's own client, and never closes it. */
  public static RemoteStore of(UnifiedJedis jedis, String namespace) {
    return new RedisStore(new Client(jedis), new Secrets(List.of()), namespace);
  }

  @Override
  public List<byte @Nullable []> getAll(List<String> keys) {
    if (keys.isEmpty()) {
      return List.of();
    }
    byte[][] names = new byte[keys.size()][];
    Arrays.setAll(names, i -> bytes(keys.get(i)));
    List<byte[]> values = client.call(jedis -> jedis.mget(names));
    return new ArrayList<byte @Nullable []>(values);
  }

  @Override
  public void put(String key, byte[] value, Duration ttl) {
    putAll(List.of(new Write(key, value, ttl)));
  }

  @Override
  public boolean replace(String key, byte @Nullable [] expected, byte[] value, Duration ttl) {
    List<byte[]> arguments = Lists.newArrayList(bytes(ttl.toMillis()), value);
    if (expected != null) {
      arguments.add(expected);
    }
    return REPLACE.run(client, List.of(bytes(key)), arguments).equals(1L);
  }

  @Override
  public void putAll(List<Write> writes) {
    for (Collection<Write> ofBlock :
        Multimaps.index(writes, write -> StoreKeys.blockOf(write.key())).asMap().values()) {
      List<byte[]> names = new ArrayList<>();
      List<byte[]> arguments = new ArrayList<>();
      for (Write write : ofBlock) {
        names.add(bytes(write.key()));
        Collections.addAll(arguments, bytes(write.ttl().toMillis()), write.value());
      }
      WRITE.run(client, names, arguments);
    }
  }

  static byte[] bytes(Object textOrNumber) {
    return textOrNumber.toString().getBytes(UTF_8);
  }

  @Override
  public Optional<String> risk() {
    String info =
        new String((byte[]) MEMORY.run(client, List.of(bytes(keys.log())), List.of()), UTF_8);
    if (info.lines().anyMatch("maxmemory:0"::equals)) {
      return Optional.of("Redis has no memory limit, so it grows until the machine runs out.");
    }
    return info.contains("maxmemory_policy:noeviction")
        ? Optional.of(
            "Redis has maxmemory-policy noeviction, so it refuses every application's writes once it is full.")
        : Optional.empty();
  }

  @Override
  public List<Shard> shards() {
    var masters = new Masters(client);
    return masters.slots().stream().<Shard>map(slot -> new RedisShard(masters, slot)).toList();
  }

  @Override
  public Optional<NativeLog> nativeLog(String namespace) {
    return Optional.of(new RedisLog(client, new StoreKeys(namespace)));
  }

  @Override
  public int maxValueSize() {
    return Integer.MAX_VALUE;
  }

  @Override
  public Duration pollInterval() {
    return Duration.ofMillis(50);
  }

  @Override
  public String explain(Throwable failure) {
    String cause = secrets.describe(failure);
    return cause
        + ' '
        + FIXES.entrySet().stream()
            .filter(fix -> cause.contains(fix.getKey()))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse("Check that Redis is up and can be reached.");
  }

  @Override
  public void close() {
    client.close();
  }
}
