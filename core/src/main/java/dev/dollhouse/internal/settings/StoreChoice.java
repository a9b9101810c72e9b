package dev.dollhouse.internal.settings;

import com.google.common.base.Ascii;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.store.Backend;
import dev.dollhouse.internal.store.StoreContext;
import dev.dollhouse.internal.store.redis.RedisProvider;
import dev.dollhouse.internal.store.sql.Connections;
import dev.dollhouse.internal.store.sql.SqlStore;
import dev.dollhouse.spi.RemoteStore;
import dev.dollhouse.spi.RemoteStoreProvider;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Which store to use, checked but not yet opened. */
@FunctionalInterface
public interface StoreChoice {
  StoreChoice MEMORY = context -> null;

  /**
   * This and the next value mean "use the Spring Boot application's own connection". The starter
   * resolves them.
   */
  String BOOT_REDIS = "redis";

  String BOOT_DATA_SOURCE = "datasource";

  /** Returns the shared server, which is not contacted yet, or null for none. */
  @Nullable Backend backend(StoreContext context);

  /**
   * Reads the value of {@code dollhouse.store}.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  static StoreChoice of(String value) {
    String text = TextNormalizer.trim(value);
    String lower = Ascii.toLowerCase(text);
    try {
      if (lower.equals("memory")) {
        return MEMORY;
      } else if (lower.equals(BOOT_REDIS) || lower.equals(BOOT_DATA_SOURCE)) {
        if (lower.equals(BOOT_REDIS)) {
          RedisProvider.checkJedis();
        }
        // It is refused only when opened, since the starter replaces this choice after the
        // environment has been read.
        return context -> {
          throw Setting.STORE.bad(
              "needs the Spring Boot starter. Give a redis:// or jdbc: URL instead.");
        };
      } else if (text.matches("(java:/?)?[\\w.-]+(?:/[\\w.-]++)++|java:/[\\w.-]+")) {
        // The pattern admits only a JNDI name and never a URL, which JNDI would follow to another
        // server.
        return sql(() -> lookUp(text));
      }
      RemoteStoreProvider provider = StoreProviders.forUrl(text);
      provider.check(text);
      return owned(context -> provider.open(text, context));
    } catch (IllegalArgumentException e) {
      throw Setting.STORE.bad(String.valueOf(e.getMessage()));
    }
  }

  /** Chooses a store that the cache opens and closes. */
  static StoreChoice owned(Function<StoreContext, RemoteStore> open) {
    return context -> new Backend(open.apply(context), true, context);
  }

  static StoreChoice sql(Supplier<DataSource> source) {
    return owned(
        context ->
            new SqlStore(
                new Connections.Borrowed(source.get()),
                context.namespace(),
                context.maxSize(),
                context.clock()));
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
