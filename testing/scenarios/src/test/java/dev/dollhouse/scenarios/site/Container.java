package dev.dollhouse.scenarios.site;

import dev.dollhouse.CacheSetup;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.servlet.DollhouseInitializer;
import jakarta.servlet.ServletContainerInitializer;
import java.nio.file.Path;

/** A servlet container that serves one application on loopback. */
public interface Container {
  String CONTEXT_PATH = "/shop";

  /**
   * Returns the initializer that publishes the cache as a context attribute, and registers
   * Dollhouse's filters unless they are to be missing.
   */
  default ServletContainerInitializer dollhouse(CacheSetup setup, Site.Filters filters) {
    FragmentCache.Builder builder = FragmentCache.builder();
    setup.configure(builder);
    FragmentCache cache = builder.build();
    return filters == Site.Filters.REGISTERED
        ? new DollhouseInitializer(cache)
        : (classes, context) -> context.setAttribute(FragmentCache.class.getName(), cache);
  }

  /** Starts the application, with {@code webRoot} as its document root, and returns the port. */
  int start(ServletContainerInitializer application, Path webRoot) throws Exception;

  void stop() throws Exception;
}
