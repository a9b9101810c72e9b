package dev.dollhouse.internal.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.store.Bundled;
import java.util.List;

/**
 * A Lua script from this package's resources. It is sent whole with each call, since a Redis that
 * restarts forgets its scripts.
 */
final class Script {
  /**
   * Before version 5, Redis needs this to let a script write after {@code INFO} or {@code PTTL}.
   */
  private static final String PREAMBLE =
      "if redis.replicate_commands then redis.replicate_commands() end ";

  private final byte[] source;

  Script(String name) {
    this.source = (PREAMBLE + Bundled.text(Script.class, name + ".lua")).getBytes(UTF_8);
  }

  /** Runs the script. Every script must return a value. */
  @CanIgnoreReturnValue
  Object run(Client client, List<byte[]> keys, List<byte[]> arguments) {
    return client.call(jedis -> jedis.eval(source, keys, arguments));
  }
}
