package dev.dollhouse.internal.store.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.dollhouse.internal.store.StoreKeys;
import dev.dollhouse.spi.Shard;
import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** One master's keys, by {@code SCAN}. A page takes two round trips, and reads no value. */
record RedisShard(Masters masters, int slot) implements Shard {

  private static final Usage FORBIDDEN =
      new Usage("", 0, false, "(keys that this Redis user may not measure)");
  private static final byte[] USAGE = "USAGE".getBytes(ISO_8859_1);
  private static final int MAX_NAME = 256;
  private static final long NO_EXPIRY = -1;

  @Override
  public long size() {
    return masters.on(slot, connection -> (Long) connection.executeCommand(Command.DBSIZE));
  }

  @Override
  public Page<Usage> measure(String cursor, int keys) {
    return masters.on(
        slot,
        connection -> {
          Page<byte[]> page = scan(connection, cursor, keys, "*");
          for (byte[] key : page.items()) {
            connection.sendCommand(Command.MEMORY, USAGE, key);
            connection.sendCommand(Command.PTTL, key);
          }
          List<Object> replies = connection.getMany(2 * page.items().size());
          List<Usage> measures = new ArrayList<>();
          for (int i = 0; i < replies.size(); i += 2) {
            if (replies.get(i) instanceof Long bytes && replies.get(i + 1) instanceof Long ttl) {
              measures.add(new Usage(text(page.items().get(i / 2)), bytes, ttl != NO_EXPIRY, null));
            } else if (isForbidden(replies.get(i)) || isForbidden(replies.get(i + 1))) {
              measures.add(FORBIDDEN);
            }
          }
          return new Page<>(measures, page.next());
        });
  }

  /**
   * Tells whether a reply means that an ACL hides the key. It is false for a key that has gone or
   * moved, and any other error is thrown.
   */
  private static boolean isForbidden(Object reply) {
    if (!(reply instanceof JedisDataException error)
        || error instanceof JedisRedirectionException) {
      return false;
    } else if (String.valueOf(error.getMessage()).matches("NOPERM .* to access .*")) {
      return true;
    }
    throw error;
  }

  /** The prefix needs no escaping, since no character that is special in a glob can occur in it. */
  @Override
  public Page<String> delete(String prefix, String cursor, int keys) {
    return masters.on(
        slot,
        connection -> {
          Page<byte[]> page = scan(connection, cursor, keys, prefix + '*');
          List<byte[]> entries =
              page.items().stream()
                  .filter(key -> StoreKeys.PATTERN.matcher(text(key)).matches())
                  .toList();
          entries.forEach(key -> connection.sendCommand(Command.UNLINK, key));
          List<Object> replies = connection.getMany(entries.size());
          List<String> deleted = new ArrayList<>();
          for (int i = 0; i < replies.size(); i++) {
            if (replies.get(i) instanceof JedisDataException error) {
              throw error;
            } else if ((Long) replies.get(i) > 0) {
              deleted.add(text(entries.get(i)));
            }
          }
          return new Page<>(deleted, page.next());
        });
  }

  private static Page<byte[]> scan(Connection connection, String cursor, int keys, String glob) {
    List<?> reply =
        (List<?>)
            connection.executeCommand(
                new CommandArguments(Command.SCAN)
                    .addObjects(cursor, "MATCH", glob, "COUNT", keys));
    String next = text((byte[]) reply.get(0));
    return new Page<>(
        ((List<?>) reply.get(1)).stream().map(byte[].class::cast).toList(),
        next.equals(START) ? null : next);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, 0, Math.min(bytes.length, MAX_NAME), ISO_8859_1);
  }
}
