package dev.dollhouse.store.redis;

import com.google.common.io.Resources;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * A Lua script from this package's resources. It is sent whole, since a restart forgets scripts.
 */
final class Script {
  private final byte[] source;

  Script(String name) {
    try {
      this.source = Resources.toByteArray(Resources.getResource(Script.class, name + ".lua"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs it. Every script returns something. */
  @CanIgnoreReturnValue
  Object run(Client client, List<byte[]> keys, List<byte[]> arguments) {
    return client.call(jedis -> jedis.eval(source, keys, arguments));
  }
}
