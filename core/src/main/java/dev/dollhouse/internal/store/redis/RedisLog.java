package dev.dollhouse.internal.store.redis;

import static dev.dollhouse.internal.store.redis.RedisStore.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Schedule;
import dev.dollhouse.internal.store.StoreKeys;
import dev.dollhouse.spi.NativeLog;
import dev.dollhouse.spi.RemoteStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One namespace's purge log in a sorted set, and its scheduled purges in a hash. */
final class RedisLog implements NativeLog {
  private static final Script EXCHANGE = new Script("exchange");
  private static final Script FOLD = new Script("fold");
  private static final Script SCHEDULE = new Script("schedule");

  private final Client client;
  private final List<byte[]> log;
  private final List<byte[]> schedule;

  /**
   * The key that holds the sequence of this node's last purge. Where {@code INFO} is not allowed, a
   * failover shows only in this key's going back.
   */
  private final byte[] receipt;

  private volatile Position accepted = Position.NONE;

  RedisLog(Client client, StoreKeys keys) {
    this.client = client;
    this.log = List.of(bytes(keys.log()));
    this.receipt = bytes(keys.node(UUID.randomUUID().toString()));
    this.schedule = List.of(bytes(keys.log() + ":schedule"));
  }

  @Override
  public Page exchange(long generation, long sequence, List<byte[]> adding) {
    client.followFailover();
    Position last = accepted;
    long lastSent = last.generation() == generation ? last.sequence() : 0;
    List<byte[]> arguments = new ArrayList<>();
    Stream.of(generation, sequence, Position.newGeneration(), LIFETIME.toMillis(), PAGE, lastSent)
        .forEach(number -> arguments.add(bytes(number)));
    arguments.addAll(adding);
    List<?> reply = (List<?>) EXCHANGE.run(client, List.of(log.get(0), receipt), arguments);
    List<?> scored = (List<?>) reply.get(2);
    SortedMap<Long, byte[]> purges = new TreeMap<>();
    for (int i = 0; i < scored.size(); i += 2) {
      purges.put(number(scored.get(i + 1)), (byte[]) scored.get(i));
    }
    var head = new Position(number(reply.get(0)), (Long) reply.get(1));
    if (!adding.isEmpty()) {
      accepted = head;
    }
    return new Page(head.generation(), head.sequence(), purges);
  }

  @Override
  public @Nullable Schedule revise(
      long knownVersion, List<RemoteStore.Write> adding, List<String> removing) {
    long lifetime = adding.stream().mapToLong(write -> write.ttl().toMillis()).reduce(1, Math::max);
    List<byte[]> arguments =
        Lists.newArrayList(
            bytes(knownVersion),
            bytes(Position.newGeneration()),
            bytes(lifetime),
            bytes(removing.size()));
    removing.forEach(name -> arguments.add(bytes(name)));
    adding.forEach(write -> Collections.addAll(arguments, bytes(write.key()), write.value()));
    List<?> reply = (List<?>) SCHEDULE.run(client, schedule, arguments);
    return reply.size() == 1
        ? null
        : new Schedule(
            number(reply.get(0)),
            ((List<?>) reply.get(1)).stream().map(byte[].class::cast).toList());
  }

  @Override
  public long size() {
    return client.call(jedis -> jedis.zcard(log.get(0)));
  }

  @Override
  public void fold(long generation, long upTo, SortedMap<Long, byte[]> wider) {
    List<byte[]> arguments = Lists.newArrayList(bytes(generation), bytes(upTo));
    wider.forEach((sequence, purge) -> Collections.addAll(arguments, bytes(sequence), purge));
    FOLD.run(client, log, arguments);
  }

  private static long number(Object reply) {
    return Long.parseLong(new String((byte[]) reply, UTF_8));
  }
}
