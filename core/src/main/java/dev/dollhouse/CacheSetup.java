package dev.dollhouse;

/**
 * Configures the cache that a WAR gets by itself. Put a public class with a public no-argument
 * constructor that implements this anywhere in the application, and the container finds it. With
 * the Spring Boot starter, make it a bean instead.
 */
public interface CacheSetup {
  /** Called once at start-up, after the settings have been read. */
  void configure(FragmentCache.Builder builder);
}
