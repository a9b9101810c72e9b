package dev.dollhouse.hibernate;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.engine.Engine;
import dev.dollhouse.engine.Frameworks;
import dev.dollhouse.servlet.Views;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.service.Service;
import org.hibernate.service.ServiceRegistry;

/**
 * What ties one Hibernate set-up to its caches. As a service, every part of the set-up can find it.
 */
final class Link implements Service {
  private static final boolean SERVLET = Frameworks.has("jakarta.servlet.Filter");

  private final Set<Engine> attached = new CopyOnWriteArraySet<>();
  private volatile Mapping mapping = Mapping.EMPTY;

  static Link of(SessionFactoryImplementor factory) {
    ServiceRegistry services = factory.getServiceRegistry();
    return requireNonNull(
        services.getService(Link.class),
        "Hibernate has not found dollhouse-hibernate. Put both in one class loader.");
  }

  void attach(Engine engine) {
    attached.add(engine);
  }

  /** Returns the caches to purge. */
  Set<Engine> engines() {
    FragmentCache ofWar = attached.isEmpty() && SERVLET ? Views.cache(null) : null;
    return ofWar == null ? attached : Set.of(ofWar.engine());
  }

  Mapping mapping() {
    return mapping;
  }

  void map(Mapping entities) {
    mapping = entities;
  }
}
