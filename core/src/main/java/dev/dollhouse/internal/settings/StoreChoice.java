package dev.dollhouse.internal.settings;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.store.Backend;
import dev.dollhouse.internal.store.redis.RedisBackend;
import dev.dollhouse.internal.store.redis.RedisUrl;
import dev.dollhouse.internal.store.sql.Connections;
import dev.dollhouse.internal.store.sql.SqlBackend;
import java.sql.Driver;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Which store to use, checked but not yet opened. */
@FunctionalInterface
public interface StoreChoice {
  StoreChoice MEMORY = (namespace, sqlMaxSize, clock) -> null;

  /**
   * The values that stand for a Spring Boot application's own settings, which the starter reads.
   */
  String BOOT_REDIS = "redis";

  String BOOT_DATA_SOURCE = "datasource";

  /** Returns the shared server, which is not contacted yet, or null for none. */
  @Nullable Backend backend(String namespace, long sqlMaxSize, InstantSource clock);

  /**
   * Reads the value of {@code dollhouse.store}.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  static StoreChoice of(String value) {
    String text = TextNormalizer.trim(value);
    String lower = Ascii.toLowerCase(text);
    if (lower.startsWith("redis")) {
      Setting.STORE.check(
          Frameworks.has("redis.clients.jedis.UnifiedJedis"),
          "names Redis, and Jedis is not on the class path. Add the dependency redis.clients:jedis.");
    }
    try {
      if (lower.equals("memory")) {
        return MEMORY;
      } else if (lower.equals(BOOT_REDIS) || lower.equals(BOOT_DATA_SOURCE)) {
        // Not refused at once, since the starter replaces it after the environment has been read.
        return (namespace, sqlMaxSize, clock) -> {
          throw Setting.STORE.bad(
              "needs the Spring Boot starter. Give a redis:// or jdbc: URL instead.");
        };
      } else if (lower.startsWith("redis")) {
        RedisUrl url = RedisUrl.parse(text);
        return (namespace, sqlMaxSize, clock) -> RedisBackend.at(url, namespace);
      } else if (lower.startsWith("jdbc:")) {
        // Drivers know their names in lower case only.
        int name = Math.max(0, text.indexOf(':', "jdbc:".length()));
        String url = lower.substring(0, name) + text.substring(name);
        Driver driver = Connections.Own.driverFor(url);
        return sql(() -> new Connections.Own(driver, url));
      }
      // Never a URL, which JNDI would follow to another server.
      checkArgument(
          text.matches("(java:/?)?[\\w.-]+(?:/[\\w.-]++)++|java:/[\\w.-]+"),
          "is not a store. Use memory, a redis:// or jdbc: URL, or a JNDI name such as jdbc/cache.");
      return sql(() -> new Connections.Borrowed(lookUp(text)));
    } catch (IllegalArgumentException e) {
      throw Setting.STORE.bad(String.valueOf(e.getMessage()));
    }
  }

  static StoreChoice sql(Supplier<Connections> connections) {
    return (namespace, sqlMaxSize, clock) ->
        new SqlBackend(connections.get(), namespace, sqlMaxSize, clock);
  }

  @SuppressWarnings("BanJNDI") // The name is a local one, from the application's own settings.
  private static DataSource lookUp(String name) {
    NamingException failure = null;
    for (String full :
        name.startsWith("java:") ? List.of(name) : List.of("java:comp/env/" + name, name)) {
      try {
        if (InitialContext.doLookup(full) instanceof DataSource source) {
          return source;
        }
      } catch (NamingException e) {
        failure = e;
      }
    }
    IllegalArgumentException bad =
        Setting.STORE.bad(
            "is a JNDI name that leads to no DataSource. Define the resource in the container.");
    bad.initCause(failure);
    throw bad;
  }
}
