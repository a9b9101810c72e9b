package dev.dollhouse.hibernate;

import java.util.Map;
import org.hibernate.boot.registry.StandardServiceInitiator;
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
 * Shows {@link Transactions} each session's coordinator. Nothing else in Hibernate sees every
 * session open, the stateless ones too.
 */
record Coordinators(Transactions transactions)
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
    // A JTA coordinator does not tell its observers of a beginning.
    return real.isJta() ? real : new Following(real, transactions);
  }

  private record Following(TransactionCoordinatorBuilder real, Transactions transactions)
      implements TransactionCoordinatorBuilder, ServiceRegistryAwareService {
    @Override
    public TransactionCoordinator buildTransactionCoordinator(
        TransactionCoordinatorOwner owner, Options options) {
      TransactionCoordinator coordinator = real.buildTransactionCoordinator(owner, options);
      transactions.follow(coordinator);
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
