package dev.dollhouse.hibernate;

import dev.dollhouse.FragmentCache;
import jakarta.persistence.EntityManagerFactory;
import org.hibernate.engine.spi.SessionFactoryImplementor;

/**
 * Connects an {@code EntityManagerFactory} to the cache that its writes should purge. A WAR uses
 * its own cache by default, and the Spring Boot starter makes this call for you. Other applications
 * call it once:
 *
 * <pre>{@code
 * EntityPurging.attach(cache, entityManagerFactory);
 * }</pre>
 */
public final class EntityPurging {
  private EntityPurging() {}

  /** Makes each commit that writes the factory's entities purge them from the cache. */
  public static void attach(FragmentCache cache, EntityManagerFactory factory) {
    if (DollhouseIntegrator.SUPPORTED) {
      AttachedCaches.of(factory.unwrap(SessionFactoryImplementor.class)).attach(cache.engine());
    }
  }
}
