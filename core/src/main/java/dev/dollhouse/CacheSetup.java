package dev.dollhouse;

/**
 * Configures the cache that Dollhouse creates for an application.
 *
 * <p>In a WAR, implement it in a public class with a public no-argument constructor, and the
 * container finds that class. With the Spring Boot starter, make it a bean instead.
 */
public interface CacheSetup {
  /** Called once at start-up, after the settings have been read. */
  void configure(FragmentCache.Builder builder);
}
