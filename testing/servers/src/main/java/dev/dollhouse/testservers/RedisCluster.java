package dev.dollhouse.testservers;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Three masters that share the slots evenly, with no replicas. */
public final class RedisCluster implements AutoCloseable {
  private static final int MASTERS = 3;
  private static final int SLOTS = 16_384;

  private final List<Redis> masters = new ArrayList<>();

  private RedisCluster() {}

  /** Gives each master the extra arguments, and returns once all of them serve. */
  public static RedisCluster start(String... arguments) {
    var cluster = new RedisCluster();
    for (int index = 0; index < MASTERS; index++) {
      cluster.addMaster(index, arguments);
    }
    for (Redis master : cluster.masters) {
      Await.until(
          "the cluster has formed",
          () -> master.text("CLUSTER", "INFO").contains("cluster_state:ok"));
    }
    return cluster;
  }

  private void addMaster(int index, String... extra) {
    String busPort = Integer.toString(Ports.next());
    var arguments = new ArrayList<>(List.of("--cluster-enabled", "yes", "--cluster-port", busPort));
    arguments.addAll(List.of(extra));
    Redis master = Redis.start(arguments.toArray(String[]::new));
    master.command("CLUSTER", "SET-CONFIG-EPOCH", index + 1);
    master.command(
        "CLUSTER", "ADDSLOTSRANGE", index * SLOTS / MASTERS, (index + 1) * SLOTS / MASTERS - 1);
    masters.forEach(
        other -> other.command("CLUSTER", "MEET", master.host(), master.port(), busPort));
    masters.add(master);
  }

  /** Returns a value for {@code dollhouse.store}, without credentials. */
  public String url() {
    return masters.stream().map(Redis::address).collect(joining(",", "redis-cluster://", ""));
  }

  public List<Redis> masters() {
    return List.copyOf(masters);
  }

  @Override
  public void close() {
    masters.forEach(Redis::close);
  }
}
