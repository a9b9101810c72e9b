package dev.dollhouse.hibernate;

import dev.dollhouse.internal.context.SqlPlugins;
import dev.dollhouse.internal.settings.Library;
import dev.dollhouse.sql.internal.Watch;
import java.util.function.BiFunction;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.boot.spi.SessionFactoryOptions;
import org.hibernate.engine.jdbc.batch.spi.BatchBuilder;
import org.hibernate.engine.jdbc.connections.spi.ConnectionProvider;
import org.hibernate.engine.jdbc.connections.spi.MultiTenantConnectionProvider;
import org.hibernate.engine.jdbc.mutation.spi.MutationExecutorService;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.transaction.jta.platform.spi.JtaPlatform;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventType;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.resource.transaction.spi.TransactionCoordinatorBuilder;
import org.hibernate.service.Service;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.service.spi.ServiceContributor;
import org.hibernate.service.spi.SessionFactoryServiceContributor;
import org.hibernate.service.spi.SessionFactoryServiceInitiator;
import org.hibernate.service.spi.SessionFactoryServiceInitiatorContext;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;
import org.hibernate.service.spi.SessionFactoryServiceRegistryBuilder;
import org.hibernate.service.spi.Wrapped;
import org.jspecify.annotations.Nullable;

/** Hooks into Hibernate, which finds this class by itself. Not part of the public API. */
public final class DollhouseIntegrator
    implements ServiceContributor, SessionFactoryServiceContributor, Integrator {
  /**
   * Whether this Hibernate version is supported. If not, no hook is installed, and the cache
   * reports that when it starts.
   */
  static final boolean SUPPORTED = Library.HIBERNATE.isSupported();

  @Override
  public void contribute(StandardServiceRegistryBuilder builder) {
    if (!SUPPORTED) {
      return;
    }
    var caches = new AttachedCaches();
    builder.addService(AttachedCaches.class, caches);
    builder.addInitiator(new SessionOpenHook(caches));
  }

  @Override
  public void contribute(SessionFactoryServiceRegistryBuilder builder) {
    if (!SUPPORTED) {
      return;
    }
    builder.addService(Mapping.class, new Mapping());
    builder.addInitiator(watched(ConnectionProvider.class));
    builder.addInitiator(watched(MultiTenantConnectionProvider.class));
    builder.addInitiator(
        new Decorated<>(MutationExecutorService.class, (real, watch) -> OwnWrites.marking(real)));
    builder.addInitiator(
        new Decorated<>(BatchBuilder.class, (real, watch) -> OwnWrites.marking(real)));
    builder.addInitiator(new CheckedCaching.Initiator());
  }

  private static <P extends Service & Wrapped> Decorated<P> watched(Class<P> provider) {
    return new Decorated<>(provider, (real, watch) -> WatchedConnections.of(provider, real, watch));
  }

  /**
   * Wraps a shared service for one session factory. Hibernate still starts and stops the real
   * service.
   */
  private record Decorated<S extends Service>(Class<S> role, BiFunction<S, Watch, S> decorate)
      implements SessionFactoryServiceInitiator<S> {
    @Override
    public Class<S> getServiceInitiated() {
      return role;
    }

    @Override
    public @Nullable S initiateService(SessionFactoryServiceInitiatorContext context) {
      ServiceRegistry shared = context.getSessionFactoryOptions().getServiceRegistry();
      S real = shared.getService(role);
      return real == null ? null : decorate.apply(real, AttachedCaches.of(shared).watch());
    }
  }

  @Override
  public void integrate(
      Metadata metadata, BootstrapContext context, SessionFactoryImplementor factory) {
    if (!SUPPORTED) {
      return;
    }
    AttachedCaches caches = AttachedCaches.of(factory);
    ServiceRegistry services = factory.getServiceRegistry();
    if (services.requireService(TransactionCoordinatorBuilder.class).isJta()) {
      caches.jta().use(services.requireService(JtaPlatform.class));
    }
    Mapping mapping = Mapping.of(factory);
    MappingReader.read(metadata, mapping);
    var transactions = new Transactions(caches, mapping);
    factory.addObserver(new TableListener(factory, transactions));
    EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
    var loads = new LoadListener();
    listeners.appendListeners(EventType.LOAD, loads);
    listeners.appendListeners(EventType.POST_LOAD, loads);
    listeners.appendListeners(EventType.INIT_COLLECTION, loads);
    var lazyLoads = new LazyLoads();
    listeners.prependListeners(EventType.INIT_COLLECTION, lazyLoads);
    listeners.appendListeners(EventType.POST_LOAD, lazyLoads);
    var writes = new EntityWriteListener(factory, transactions);
    listeners.appendListeners(EventType.POST_UPSERT, writes);
    listeners.appendListeners(EventType.POST_INSERT, writes);
    listeners.appendListeners(EventType.POST_UPDATE, writes);
    listeners.appendListeners(EventType.POST_DELETE, writes);
    listeners.appendListeners(EventType.PRE_COLLECTION_RECREATE, writes);
    listeners.appendListeners(EventType.PRE_COLLECTION_UPDATE, writes);
    listeners.appendListeners(EventType.PRE_COLLECTION_REMOVE, writes);
    SessionFactoryOptions settings = factory.getSessionFactoryOptions();
    SqlPlugins.add(settings.getStatementInspector());
    if (!metadata.getFilterDefinitions().isEmpty()
        || settings.isMultiTenancyEnabled()
        || settings.getCurrentTenantIdentifierResolver() != null) {
      caches.sessions().start();
      factory.addObserver(new SessionTenancy(factory, caches.sessions()));
    }
  }

  /** Hibernate 5 calls this overload instead, and would fail to start without it. */
  @Override
  @SuppressWarnings({"deprecation", "removal"})
  public void integrate(
      Metadata metadata,
      SessionFactoryImplementor factory,
      SessionFactoryServiceRegistry services) {}

  @Override
  public void disintegrate(
      SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {}
}
