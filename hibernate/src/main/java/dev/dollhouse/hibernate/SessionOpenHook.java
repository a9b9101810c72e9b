package dev.dollhouse.hibernate;

import dev.dollhouse.internal.block.Options;
import java.util.Map;
import org.hibernate.boot.registry.StandardServiceInitiator;
import org.hibernate.engine.jdbc.spi.JdbcCoordinator;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.resource.jdbc.spi.PhysicalConnectionHandlingMode;
import org.hibernate.resource.transaction.internal.TransactionCoordinatorBuilderInitiator;
import org.hibernate.resource.transaction.spi.DdlTransactionIsolator;
import org.hibernate.resource.transaction.spi.TransactionCoordinator;
import org.hibernate.resource.transaction.spi.TransactionCoordinatorBuilder;
import org.hibernate.resource.transaction.spi.TransactionCoordinatorOwner;
import org.hibernate.service.spi.ServiceRegistryAwareService;
import org.hibernate.service.spi.ServiceRegistryImplementor;
import org.hibernate.tool.schema.internal.exec.JdbcContext;

/**
 * Reports each new session to {@link AttachedCaches} and {@link WatchedConnections}. It wraps the
 * builder of transaction coordinators, the only service that sees every session open, including
 * stateless ones.
 */
record SessionOpenHook(AttachedCaches caches)
    implements StandardServiceInitiator<TransactionCoordinatorBuilder> {
  @Override
  public Class<TransactionCoordinatorBuilder> getServiceInitiated() {
    return TransactionCoordinatorBuilder.class;
  }

  @Override
  public TransactionCoordinatorBuilder initiateService(
      Map<String, Object> settings, ServiceRegistryImplementor registry) {
    TransactionCoordinatorBuilder real =
        TransactionCoordinatorBuilderInitiator.INSTANCE.initiateService(settings, registry);
    return new ReportingBuilder(real, caches);
  }

  private record ReportingBuilder(TransactionCoordinatorBuilder real, AttachedCaches caches)
      implements TransactionCoordinatorBuilder, ServiceRegistryAwareService {
    @Override
    public TransactionCoordinator buildTransactionCoordinator(
        TransactionCoordinatorOwner owner, Options options) {
      TransactionCoordinator coordinator = real.buildTransactionCoordinator(owner, options);
      if (owner.getJdbcSessionOwner() instanceof SharedSessionContractImplementor session) {
        caches.opened(session, coordinator);
        if (owner instanceof JdbcCoordinator jdbc) {
          WatchedConnections.watchSupplied(session, jdbc, caches.watch());
        }
      }
      return coordinator;
    }

    @Override
    public boolean isJta() {
      return real.isJta();
    }

    @Override
    public PhysicalConnectionHandlingMode getDefaultConnectionHandlingMode() {
      return real.getDefaultConnectionHandlingMode();
    }

    @Override
    public DdlTransactionIsolator buildDdlTransactionIsolator(JdbcContext context) {
      return real.buildDdlTransactionIsolator(context);
    }

    @Override
    public void injectServices(ServiceRegistryImplementor registry) {
      if (real instanceof ServiceRegistryAwareService aware) {
        aware.injectServices(registry);
      }
    }
  }
}
