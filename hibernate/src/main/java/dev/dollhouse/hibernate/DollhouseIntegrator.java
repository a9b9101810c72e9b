package dev.dollhouse.hibernate;

import org.hibernate.boot.Metadata;
import org.hibernate.boot.internal.SessionFactoryOptionsBuilder;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.boot.spi.SessionFactoryOptions;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventType;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.service.spi.ServiceContributor;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;
import org.slf4j.LoggerFactory;

/** Hooks into Hibernate, which finds this class by itself. Not part of the public API. */
public final class DollhouseIntegrator implements ServiceContributor, Integrator {
  @Override
  public void contribute(StandardServiceRegistryBuilder builder) {
    var link = new AttachedCaches();
    builder.addService(AttachedCaches.class, link);
    builder.addInitiator(new Coordinators(link));
  }

  @Override
  public void integrate(
      Metadata metadata, BootstrapContext context, SessionFactoryImplementor factory) {
    AttachedCaches link = AttachedCaches.of(factory);
    var mapping = new Mapping(metadata);
    // Only here is the application's own inspector known, however it was given.
    if (factory.getSessionFactoryOptions() instanceof SessionFactoryOptionsBuilder options) {
      options.applyStatementInspector(
          new Statements(link, mapping, options.getStatementInspector()));
    } else {
      LoggerFactory.getLogger(DollhouseIntegrator.class)
          .warn(
              "Queries give no tags and bulk updates purge nothing, because {} has replaced"
                  + " Hibernate's options. Name the types in tags, and purge them with invalidate.",
              factory.getSessionFactoryOptions().getClass().getName());
    }
    EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
    var loads = new Loads(mapping);
    listeners.appendListeners(EventType.LOAD, loads);
    listeners.appendListeners(EventType.POST_LOAD, loads);
    listeners.appendListeners(EventType.INIT_COLLECTION, loads);
    var lazyLoads = new LazyLoads();
    listeners.prependListeners(EventType.INIT_COLLECTION, lazyLoads);
    listeners.appendListeners(EventType.POST_LOAD, lazyLoads);
    var writes = new Writes(link, mapping);
    listeners.appendListeners(EventType.POST_UPSERT, writes);
    listeners.appendListeners(EventType.POST_INSERT, writes);
    listeners.appendListeners(EventType.POST_UPDATE, writes);
    listeners.appendListeners(EventType.POST_DELETE, writes);
    listeners.appendListeners(EventType.PRE_COLLECTION_RECREATE, writes);
    listeners.appendListeners(EventType.PRE_COLLECTION_UPDATE, writes);
    listeners.appendListeners(EventType.PRE_COLLECTION_REMOVE, writes);
    SessionFactoryOptions settings = factory.getSessionFactoryOptions();
    if (!metadata.getFilterDefinitions().isEmpty()
        || settings.isMultiTenancyEnabled()
        || settings.getCurrentTenantIdentifierResolver() != null) {
      link.sessions().start();
      factory.addObserver(new SessionTenancy(factory, link.sessions()));
    }
  }

  @Override
  public void disintegrate(
      SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {}
}
