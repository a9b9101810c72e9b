package dev.dollhouse.internal.store.redis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;

/**
 * Asks sentinels where the master is. Jedis's own sentinel client is of no use here: its listener
 * threads outlive a close that comes soon after their start.
 */
final class Sentinels {
  private static final long ASK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long REST_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final String name;
  private final List<HostAndPort> hosts;
  private final JedisClientConfig config;
  private @Nullable Jedis connection;
  private @Nullable HostAndPort master;
  private long askAt = System.nanoTime();

  Sentinels(String name, Collection<HostAndPort> hosts, JedisClientConfig config) {
    this.name = name;
    this.hosts = new ArrayList<>(hosts);
    this.config = config;
  }

  /** Returns the master's address from the first sentinel that knows it. */
  synchronized HostAndPort master() {
    JedisException failure = new JedisConnectionException("No sentinel knows the master " + name);
    for (int left = hosts.size(); left > 0; left--) {
      try {
        connection = connection != null ? connection : new Jedis(hosts.get(0), config);
        List<String> address = connection.sentinelGetMasterAddrByName(name);
        if (address != null && address.size() == 2) {
          master = new HostAndPort(address.get(0), Integer.parseInt(address.get(1)));
          return master;
        }
      } catch (JedisException e) {
        failure = e;
      }
      close();
      Collections.rotate(hosts, -1);
    }
    throw failure;
  }

  /** Tells whether there is another master by now. The old one may go on answering for a while. */
  synchronized boolean hasMoved() {
    if (master == null || System.nanoTime() - askAt < 0) {
      return false;
    }
    try {
      askAt = System.nanoTime() + ASK_NANOS;
      return !master.equals(master());
    } catch (JedisException e) {
      askAt = System.nanoTime() + REST_NANOS;
      return false;
    }
  }

  synchronized void close() {
    if (connection != null) {
      try {
        connection.close();
      } catch (JedisException e) {
        // It is broken already.
      }
      connection = null;
    }
  }
}
