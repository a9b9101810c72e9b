package dev.dollhouse.hibernate;

import static java.util.Objects.requireNonNull;

import org.hibernate.boot.Metadata;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.boot.registry.selector.spi.StrategySelector;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventType;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.resource.jdbc.spi.StatementInspector;
import org.hibernate.service.spi.ServiceContributor;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;

/** Hooks into Hibernate, which finds this class by itself. Not part of the public API. */
public final class DollhouseIntegrator implements ServiceContributor, Integrator {
  /**
   * Only a statement inspector sees queries outside a transaction. The application's own still
   * runs.
   */
  @Override
  public void contribute(StandardServiceRegistryBuilder builder) {
    var link = new Link();
    builder.addService(Link.class, link);
    StatementInspector own =
        requireNonNull(builder.getBootstrapServiceRegistry().getService(StrategySelector.class))
            .resolveStrategy(
                StatementInspector.class,
                builder.getSettings().get(AvailableSettings.STATEMENT_INSPECTOR));
    builder.applySetting(AvailableSettings.STATEMENT_INSPECTOR, new Queries(link, own));
  }

  @Override
  public void integrate(
      Metadata metadata, BootstrapContext context, SessionFactoryImplementor factory) {
    Link link = Link.of(factory);
    link.map(Mapping.of(metadata));
    EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
    var loads = new Loads(link);
    listeners.appendListeners(EventType.LOAD, loads);
    listeners.appendListeners(EventType.POST_LOAD, loads);
    var writes = new Writes(link);
    listeners.appendListeners(EventType.POST_INSERT, writes);
    listeners.appendListeners(EventType.POST_UPDATE, writes);
    listeners.appendListeners(EventType.POST_DELETE, writes);
    listeners.appendListeners(EventType.PRE_COLLECTION_RECREATE, writes);
    listeners.appendListeners(EventType.PRE_COLLECTION_UPDATE, writes);
    listeners.appendListeners(EventType.PRE_COLLECTION_REMOVE, writes);
  }

  @Override
  public void disintegrate(
      SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {}
}
