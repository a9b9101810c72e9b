package dev.dollhouse.internal.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.providers.ClusterConnectionProvider;
import redis.clients.jedis.providers.ConnectionProvider;

/** Lends a client's connections to each of its masters, for commands that name no key. */
final class Masters {
  private final Client client;

  Masters(Client client) {
    this.client = client;
  }

  /** Returns one hash slot of each master, by which {@link #on} finds that master. */
  List<Integer> slots() {
    client.followFailover();
    return client.call(
        jedis -> {
          ConnectionProvider provider = providerOf(jedis);
          if (provider instanceof ClusterConnectionProvider cluster) {
            cluster.renewSlotCache();
            return on(0, Masters::slotsOfCluster);
          }
          return on(0, Masters::slotsOfOneServer);
        });
  }

  private static List<Integer> slotsOfCluster(Connection connection) {
    Map<String, Integer> slots = new HashMap<>();
    for (Object each :
        (List<?>) connection.executeCommand(new CommandArguments(Command.CLUSTER).add("SLOTS"))) {
      List<?> range = (List<?>) each;
      String id = new String((byte[]) ((List<?>) range.get(2)).get(2), UTF_8);
      slots.putIfAbsent(id, ((Long) range.get(0)).intValue());
    }
    return List.copyOf(slots.values());
  }

  /**
   * Throws if the server is a node of a cluster. The audit would otherwise cover that node's keys
   * alone, with no error.
   */
  private static List<Integer> slotsOfOneServer(Connection connection) {
    connection.sendCommand(Command.INFO, "cluster");
    if (connection.getMany(1).get(0) instanceof byte[] info
        && new String(info, UTF_8).contains("cluster_enabled:1")) {
      throw new IllegalStateException("Redis answers with cluster_enabled");
    }
    return List.of(0);
  }

  /** Runs commands on the master of a slot. */
  <T> T on(int slot, Function<Connection, T> commands) {
    return client.call(
        jedis -> {
          ConnectionProvider provider = providerOf(jedis);
          try (Connection connection =
              provider instanceof ClusterConnectionProvider cluster
                  ? cluster.getConnectionFromSlot(slot)
                  : provider.getConnection()) {
            return commands.apply(connection);
          }
        });
  }

  /**
   * Reads a protected field, which is the only way to a connection that all clients of Jedis 6 and
   * 8 have.
   */
  private static ConnectionProvider providerOf(UnifiedJedis jedis) {
    try {
      Field field = UnifiedJedis.class.getDeclaredField("provider");
      field.setAccessible(true);
      if (field.get(jedis) instanceof ConnectionProvider provider) {
        return provider;
      }
      throw new IllegalStateException("The Redis client has no pool. Pass a pooled one");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This version of Jedis is not supported. Use 6.0 or 8.0", e);
    }
  }
}
