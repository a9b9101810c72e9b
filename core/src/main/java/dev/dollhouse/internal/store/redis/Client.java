package dev.dollhouse.internal.store.redis;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import javax.net.ssl.SSLParameters;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.JedisCluster;
import redis.clients.jedis.RedisProtocol;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.providers.ConnectionProvider;
import redis.clients.jedis.providers.PooledConnectionProvider;

/**
 * Holds a Jedis client: either the application's, or one made from a URL.
 *
 * <p>A client from a URL is created on first use, since a cluster client's constructor throws if no
 * server answers. It is replaced after a broken connection, since after a restart each pooled
 * connection would otherwise fail once.
 */
final class Client {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);
  private static final int MAX_CONNECTIONS = 16;
  private static final int SENTINEL_TIMEOUT_MILLIS = 300;

  private final @Nullable RedisUrl url;
  private final @Nullable Sentinels sentinels;
  private final AtomicReference<@Nullable UnifiedJedis> current;
  private volatile boolean closed;

  Client(RedisUrl url) {
    this.url = url;
    this.sentinels =
        url.topology() == RedisUrl.Topology.SENTINEL
            ? new Sentinels(
                url.master(),
                hostsOf(url),
                config(url)
                    .timeoutMillis(SENTINEL_TIMEOUT_MILLIS)
                    .password(url.sentinelPassword())
                    .build())
            : null;
    this.current = new AtomicReference<>();
  }

  Client(UnifiedJedis given) {
    this.url = null;
    this.sentinels = null;
    this.current = new AtomicReference<>(given);
  }

  @CanIgnoreReturnValue
  <T> T call(Function<UnifiedJedis, T> command) {
    UnifiedJedis jedis = jedis();
    try {
      return command.apply(jedis);
    } catch (JedisException e) {
      // The connection broke, or the server has become a replica. After a failover, a new
      // connection to the same host name may reach the new master.
      if (!(e instanceof JedisDataException)
          || String.valueOf(e.getMessage()).contains("READONLY")) {
        discard(jedis);
      }
      throw e;
    }
  }

  /**
   * Drops the client if the sentinels name another master, so that the next call connects to that.
   */
  void followFailover() {
    if (sentinels != null && sentinels.hasMoved()) {
      discard(current.get());
    }
  }

  private UnifiedJedis jedis() {
    UnifiedJedis jedis = current.get();
    if (jedis != null) {
      return jedis;
    }
    UnifiedJedis made = connect(requireNonNull(url));
    UnifiedJedis other = current.compareAndExchange(null, made);
    if (other != null) {
      made.close();
    } else if (closed) {
      discard(made);
    }
    return other == null ? made : other;
  }

  private void discard(@Nullable UnifiedJedis jedis) {
    if (url != null && jedis != null && current.compareAndSet(jedis, null)) {
      jedis.close();
    }
  }

  @SuppressWarnings("deprecation") // What replaces JedisCluster in Jedis 8 is not in Jedis 6.
  private UnifiedJedis connect(RedisUrl url) {
    JedisClientConfig config =
        config(url).user(url.user()).password(url.password()).database(url.database()).build();
    var pool = new GenericObjectPoolConfig<Connection>();
    pool.setMaxTotal(MAX_CONNECTIONS);
    pool.setMaxIdle(MAX_CONNECTIONS);
    pool.setMaxWait(TIMEOUT);
    pool.setJmxEnabled(false);
    // Polls then use every connection in turn, so that the server drops none for being idle.
    pool.setLifo(false);
    if (url.topology() == RedisUrl.Topology.CLUSTER) {
      return new JedisCluster(Set.copyOf(hostsOf(url)), config, 3, TIMEOUT, pool);
    }
    HostAndPort master = sentinels == null ? hostsOf(url).get(0) : sentinels.master();
    return new Plain(new PooledConnectionProvider(master, config, pool));
  }

  private static List<HostAndPort> hostsOf(RedisUrl url) {
    return url.hosts().stream()
        .map(host -> new HostAndPort(host.getHostString(), host.getPort()))
        .toList();
  }

  @SuppressWarnings("deprecation")
  private static DefaultJedisClientConfig.Builder config(RedisUrl url) {
    // Jedis 6 accepts any host's certificate unless it is told to check the name.
    var checked = new SSLParameters();
    checked.setEndpointIdentificationAlgorithm("HTTPS");
    return withoutHello(DefaultJedisClientConfig.builder())
        .timeoutMillis((int) TIMEOUT.toMillis())
        .ssl(url.tls())
        .sslParameters(checked);
  }

  /** Old servers and some proxies lack {@code HELLO}. Jedis 6 sends none unless it is told to. */
  private static DefaultJedisClientConfig.Builder withoutHello(
      DefaultJedisClientConfig.Builder config) {
    try {
      DefaultJedisClientConfig.Builder.class.getMethod("serverDefaultProtocol").invoke(config);
      return config;
    } catch (ReflectiveOperationException e) {
      return config;
    }
  }

  void close() {
    closed = true;
    discard(current.get());
    if (sentinels != null) {
      sentinels.close();
    }
  }

  /**
   * Exposes a protected constructor, which is the only one for a single server that both Jedis 6
   * and 8 have.
   */
  private static final class Plain extends UnifiedJedis {
    Plain(ConnectionProvider provider) {
      super(provider, RedisProtocol.RESP2);
    }
  }
}
