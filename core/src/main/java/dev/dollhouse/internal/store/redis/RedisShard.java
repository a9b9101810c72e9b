package dev.dollhouse.internal.store.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.dollhouse.internal.store.Measure;
import dev.dollhouse.internal.store.Measure.Kind;
import dev.dollhouse.internal.store.Shard;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/**
 * One master's keys, by {@code SCAN}. A page takes two round trips, and reads no value.
 *
 * @param prefixOf gives the start of a block's keys, which has no character that is special in a
 *     glob
 */
record RedisShard(Masters masters, int slot, String namespace, UnaryOperator<String> prefixOf)
    implements Shard {
  private static final Pattern OURS =
      Pattern.compile(
          "dollhouse:([\\w.-]{1,64}):(?:([\\w./-]{1,100}):\\{\\p{XDigit}{4}}:\\p{XDigit}+|\\{log}(:schedule)?)");
  private static final Measure FORBIDDEN =
      new Measure(Kind.GROUP, "(keys that this Redis user may not measure)", 0, false);
  private static final byte[] USAGE = "USAGE".getBytes(ISO_8859_1);
  private static final int MAX_NAME = 256;
  private static final long NO_EXPIRY = -1;

  @Override
  public long size() {
    return masters.on(slot, connection -> (Long) connection.executeCommand(Command.DBSIZE));
  }

  @Override
  public Page<Measure> measure(String cursor, int keys) {
    return masters.on(
        slot,
        connection -> {
          Page<byte[]> page = scan(connection, cursor, keys, "*");
          for (byte[] key : page.items()) {
            connection.sendCommand(Command.MEMORY, USAGE, key);
            connection.sendCommand(Command.PTTL, key);
          }
          List<Object> replies = connection.getMany(2 * page.items().size());
          List<Measure> measures = new ArrayList<>();
          for (int i = 0; i < replies.size(); i += 2) {
            if (replies.get(i) instanceof Long bytes && replies.get(i + 1) instanceof Long ttl) {
              measures.add(measureOf(text(page.items().get(i / 2)), bytes, ttl != NO_EXPIRY));
            } else if (isForbidden(replies.get(i)) || isForbidden(replies.get(i + 1))) {
              measures.add(FORBIDDEN);
            }
          }
          return new Page<>(measures, page.next());
        });
  }

  /** Tells a key that an ACL hides from one that has gone or moved. Any other error is thrown. */
  private static boolean isForbidden(Object reply) {
    if (!(reply instanceof JedisDataException error)
        || error instanceof JedisRedirectionException) {
      return false;
    } else if (String.valueOf(error.getMessage()).matches("NOPERM .* to access .*")) {
      return true;
    }
    throw error;
  }

  private Measure measureOf(String key, long bytes, boolean expires) {
    Matcher ours = OURS.matcher(key);
    if (!ours.matches()) {
      return new Measure(Kind.FOREIGN, key, bytes, expires);
    } else if (ours.group(2) != null) {
      return Measure.ofEntry(namespace, ours.group(1), ours.group(2), bytes, expires);
    }
    String name = ours.group(3) == null ? "purge log" : "scheduled purges";
    return new Measure(Kind.GROUP, Measure.inNamespace(name, ours.group(1)), bytes, expires);
  }

  @Override
  public Page<String> delete(String block, String cursor, int keys) {
    String prefix = prefixOf.apply(block);
    return masters.on(
        slot,
        connection -> {
          Page<byte[]> page = scan(connection, cursor, keys, prefix + '*');
          List<byte[]> entries =
              page.items().stream().filter(key -> OURS.matcher(text(key)).matches()).toList();
          entries.forEach(key -> connection.sendCommand(Command.UNLINK, key));
          List<Object> replies = connection.getMany(entries.size());
          List<String> ids = new ArrayList<>();
          for (int i = 0; i < replies.size(); i++) {
            if (replies.get(i) instanceof JedisDataException error) {
              throw error;
            } else if ((Long) replies.get(i) > 0) {
              ids.add(text(entries.get(i)).substring(prefix.length()));
            }
          }
          return new Page<>(ids, page.next());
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
