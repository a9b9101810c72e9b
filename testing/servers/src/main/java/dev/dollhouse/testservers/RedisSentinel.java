package dev.dollhouse.testservers;

import java.util.List;

/** A master, its replica, and one sentinel that watches them. */
public final class RedisSentinel implements AutoCloseable {
  /** The name by which the sentinel knows the master. */
  public static final String MASTER_NAME = "main";

  private final Redis first = Redis.start("--repl-diskless-sync-delay", "0");
  private final Redis second =
      Redis.start("--replicaof", first.host(), Integer.toString(first.port()));
  private final Redis sentinel = Redis.startSentinel();

  private RedisSentinel() {}

  public static RedisSentinel start() {
    var servers = new RedisSentinel();
    servers.watch();
    return servers;
  }

  /** Waits for the replica first, since a sentinel looks for new ones only every 10 s. */
  private void watch() {
    Await.until(
        "the replica has caught up",
        () -> second.text("INFO", "replication").contains("master_link_status:up"));
    sentinel.command("SENTINEL", "MONITOR", MASTER_NAME, first.host(), first.port(), 1);
  }

  /** Returns a value for {@code dollhouse.store}. */
  public String url() {
    return "redis-sentinel://" + sentinel.address() + "?master=" + MASTER_NAME;
  }

  public Redis sentinel() {
    return sentinel;
  }

  /** Returns the server that the sentinel now names as master. */
  public Redis master() {
    List<String> address = sentinel.texts("SENTINEL", "GET-MASTER-ADDR-BY-NAME", MASTER_NAME);
    return Integer.parseInt(address.get(1)) == first.port() ? first : second;
  }

  public Redis replica() {
    return master().equals(first) ? second : first;
  }

  /**
   * Kills the master, and returns once the sentinel has promoted the replica. Works once, since no
   * replica is left.
   */
  public void failover() {
    Redis promoted = replica();
    Await.until("the sentinel knows the replica", this::knowsReplica);
    master().kill();
    Await.until("the sentinel accepts the failover", this::beginsFailover);
    Await.until("the replica is the master", () -> master().equals(promoted));
  }

  private boolean knowsReplica() {
    return sentinel.text("INFO", "sentinel").contains("slaves=1");
  }

  private boolean beginsFailover() {
    sentinel.command("SENTINEL", "FAILOVER", MASTER_NAME);
    return true;
  }

  @Override
  public void close() {
    List.of(sentinel, second, first).forEach(Redis::close);
  }
}
