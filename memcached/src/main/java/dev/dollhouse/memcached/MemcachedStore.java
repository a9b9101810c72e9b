package dev.dollhouse.memcached;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.net.HostAndPort;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.RateLimiter;
import com.spotify.folsom.GetResult;
import com.spotify.folsom.MemcacheStatus;
import dev.dollhouse.spi.RemoteStore;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Memcached as a {@link RemoteStore}, with keys spread over the servers by rendezvous hashing.
 *
 * <p>A key never moves to another server while its own is down. Nodes could disagree on which
 * servers are down, and would then follow different purge logs.
 *
 * <p>One server holds the whole purge log, and a call throws if that server fails. Any other server
 * that fails is treated as one that evicts everything at once, so only its own entries are misses.
 */
final class MemcachedStore implements RemoteStore {
  private static final Logger log = LoggerFactory.getLogger("dev.dollhouse.FragmentCache");

  /** Every key of the purge log contains this. */
  private static final String LOG = "{log}";

  private final EventLoopGroup loop =
      new NioEventLoopGroup(1, new DefaultThreadFactory("dollhouse-memcached", true));
  private final RateLimiter warnings = RateLimiter.create(1.0 / 60);

  /** Each server, and the hash of its address. */
  private final Map<Server, Long> servers = new HashMap<>();

  private final Server logServer;

  MemcachedStore(Set<HostAndPort> addresses) {
    addresses.forEach(address -> servers.put(new Server(address, loop), hash(address.toString())));
    logServer = heaviestFor(LOG);
  }

  private Server serverOf(String key) {
    return servers.size() == 1 || key.contains(LOG) ? logServer : heaviestFor(key);
  }

  private Server heaviestFor(String key) {
    long hash = hash(key);
    return Collections.max(
            servers.entrySet(),
            Comparator.comparingLong(
                server -> Hashing.murmur3_128().hashLong(hash ^ server.getValue()).asLong()))
        .getKey();
  }

  private static long hash(String text) {
    return Hashing.farmHashFingerprint64().hashString(text, UTF_8).asLong();
  }

  @Override
  public List<byte @Nullable []> getAll(List<String> keys) {
    Map<Server, List<Integer>> places = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      places.computeIfAbsent(serverOf(keys.get(i)), unused -> new ArrayList<>()).add(i);
    }
    Map<Server, Future<List<byte[]>>> replies = new HashMap<>();
    places.forEach(
        (server, own) ->
            replies.put(
                server, server.call(client -> client.get(Lists.transform(own, keys::get)))));
    List<byte @Nullable []> values = Arrays.asList(new byte[keys.size()][]);
    places.forEach(
        (server, own) -> {
          List<byte[]> found = await(server, requireNonNull(replies.get(server))).orElse(List.of());
          for (int i = 0; i < found.size(); i++) {
            values.set(own.get(i), found.get(i));
          }
        });
    return values;
  }

  @Override
  public void put(String key, byte[] value, Duration ttl) {
    putAll(List.of(new Write(key, value, ttl)));
  }

  @Override
  public void putAll(List<Write> writes) {
    List<Future<MemcacheStatus>> replies = new ArrayList<>();
    for (Write write : writes) {
      replies.add(
          serverOf(write.key())
              .call(client -> client.set(write.key(), write.value(), seconds(write.ttl()))));
    }
    for (int i = 0; i < writes.size(); i++) {
      var unused = isStored(serverOf(writes.get(i).key()), replies.get(i));
    }
  }

  @Override
  public boolean replace(String key, byte @Nullable [] expected, byte[] value, Duration ttl) {
    Server server = serverOf(key);
    if (expected == null) {
      return isStored(server, server.call(client -> client.add(key, value, seconds(ttl))));
    }
    GetResult<byte[]> found = await(server, server.call(client -> client.casGet(key))).orElse(null);
    if (found == null || !Arrays.equals(found.getValue(), expected)) {
      return false;
    } else if (found.getCas() == 0) {
      fail(server, "it has CAS switched off. Start it without -C.");
    }
    return isStored(
        server, server.call(client -> client.set(key, value, seconds(ttl), found.getCas())));
  }

  /**
   * Converts a lifetime to Memcached's whole seconds. It rounds up, and adds a second because the
   * server's clock may be about to tick. So the result is never zero, which would mean for ever.
   * The server reads 30 days or more as a Unix time, and Folsom makes that conversion.
   */
  private static int seconds(Duration ttl) {
    return Ints.saturatedCast(ttl.plusMillis(1999).toSeconds());
  }

  private boolean isStored(Server server, Future<MemcacheStatus> reply) {
    MemcacheStatus status = await(server, reply).orElse(MemcacheStatus.OK);
    if (status == MemcacheStatus.VALUE_TOO_LARGE) {
      // The server drops the key's old value when it refuses a set, so this is only an eviction.
      warn(server, "it refuses values of up to 500 KB. Start it with -I 1m or more.");
    } else if (status == MemcacheStatus.OUT_OF_MEMORY) {
      fail(server, "it is full and does not evict. Start it without -M, or with a larger -m.");
    }
    return status == MemcacheStatus.OK;
  }

  /**
   * Waits for a reply. The result is empty for a miss, and if a server other than the log's has
   * failed.
   */
  private <T> Optional<T> await(Server server, Future<T> reply) {
    try {
      return Optional.ofNullable(reply.get(5, SECONDS));
    } catch (ExecutionException | TimeoutException e) {
      Throwable root = Throwables.getRootCause(e);
      String cause = Objects.requireNonNullElse(root.getMessage(), "Timeout");
      fail(
          server,
          CharMatcher.is('.').trimTrailingFrom(cause)
              + ". Check that it is up, can be reached, and asks for no password.");
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The call to Memcached was interrupted.", e);
    }
  }

  private void fail(Server server, String causeAndFix) {
    if (server.equals(logServer)) {
      throw new IllegalStateException("Memcached at " + server + " fails: " + causeAndFix);
    }
    warn(server, causeAndFix);
  }

  private void warn(Server server, String causeAndFix) {
    if (warnings.tryAcquire()) {
      log.warn(
          "Memcached at {} fails: {} Meanwhile some entries are not shared.", server, causeAndFix);
    }
  }

  /**
   * Fits a server that runs with {@code -I 512k}, half the default limit, and leaves room for the
   * key.
   */
  @Override
  public int maxValueSize() {
    return 500_000;
  }

  @Override
  public Duration pollInterval() {
    return Duration.ofMillis(50);
  }

  @Override
  public String explain(Throwable failure) {
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }

  /** Ending the loop closes its connections. */
  @Override
  public void close() {
    loop.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly(1, SECONDS);
  }
}
