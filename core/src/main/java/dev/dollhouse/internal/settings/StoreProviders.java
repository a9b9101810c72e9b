package dev.dollhouse.internal.settings;

import static dev.dollhouse.internal.key.Log.log;

import com.google.common.base.Ascii;
import dev.dollhouse.spi.RemoteStoreProvider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the provider that claims a URL's scheme. */
final class StoreProviders {
  private StoreProviders() {}

  /** Throws {@link IllegalArgumentException} with the cause and the fix if there is none. */
  static RemoteStoreProvider forUrl(String url) {
    String scheme = Ascii.toLowerCase(url.substring(0, Math.max(0, url.indexOf(':'))));
    Set<String> known = new TreeSet<>();
    // A container may share Dollhouse between applications that each bring a store.
    for (ClassLoader loader :
        Arrays.asList(
            StoreProviders.class.getClassLoader(),
            Thread.currentThread().getContextClassLoader())) {
      for (RemoteStoreProvider provider : providersIn(loader)) {
        if (provider.schemes().contains(scheme)) {
          return provider;
        }
        known.addAll(provider.schemes());
      }
    }
    if (!known.contains("memcached") && url.matches("(?is)memcached?(:.*)?")) {
      throw new IllegalArgumentException(
          "names Memcached. Add the dependency dev.dollhouse:dollhouse-memcached, and give a URL such as memcached://host:11211.");
    }
    throw new IllegalArgumentException(
        "is not a store. Use memory, a JNDI name such as jdbc/cache, or a URL with one of the schemes "
            + String.join(", ", known)
            + ". Any other needs a jar with its RemoteStoreProvider.");
  }

  /**
   * Loads the providers. One that fails to load only causes a warning, since the application may
   * use another.
   */
  private static List<RemoteStoreProvider> providersIn(@Nullable ClassLoader loader) {
    List<RemoteStoreProvider> providers = new ArrayList<>();
    try {
      ServiceLoader.load(RemoteStoreProvider.class, loader).forEach(providers::add);
    } catch (ServiceConfigurationError | LinkageError e) {
      log.warn("A RemoteStoreProvider cannot be loaded. Add what it lacks, or remove its jar.", e);
    }
    return providers;
  }
}
