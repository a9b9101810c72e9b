package dev.dollhouse.spi;

import java.time.InstantSource;
import java.util.Set;

/**
 * Opens a store from the URL in {@code dollhouse.store}. {@link java.util.ServiceLoader} finds it,
 * so name the class in {@code META-INF/services/dev.dollhouse.spi.RemoteStoreProvider}.
 */
public interface RemoteStoreProvider {
  /** Returns the URL schemes that this provider opens, in lower case, such as {@code redis}. */
  Set<String> schemes();

  /**
   * Checks a URL as soon as it is set, before the store is opened.
   *
   * @throws IllegalArgumentException if the URL is bad. The message completes the sentence "The
   *     value of dollhouse.store …", as in "names no server." It must not quote the URL, which may
   *     hold a password.
   */
  default void check(String url) {}

  /**
   * Opens a store, which the cache will close. The store should connect on first use, so that the
   * application can start while the server is down.
   */
  RemoteStore open(String url, Context context);

  /** The settings of the cache that will use the store. */
  interface Context {
    /** Returns {@code dollhouse.namespace}. Every key contains it already. */
    String namespace();

    /** Returns {@code dollhouse.sql.max-size} in bytes, for a store that has to evict by itself. */
    long maxSize();

    /** Returns the cache's clock, for a store that has to expire keys by itself. */
    InstantSource clock();
  }
}
