package dev.dollhouse.hibernate;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.RequestLoads;
import dev.dollhouse.internal.web.Views;
import dev.dollhouse.sql.internal.Watch;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.resource.transaction.spi.TransactionCoordinator;
import org.hibernate.service.Service;
import org.hibernate.service.ServiceRegistry;
import org.jspecify.annotations.Nullable;

/**
 * The caches that one Hibernate set-up purges, and the state that its hooks share. It is a
 * Hibernate service so that every hook can find it.
 */
final class AttachedCaches implements Service {
  private static final boolean SERVLET = Frameworks.has("jakarta.servlet.Filter");

  private final Set<Engine> attached = new CopyOnWriteArraySet<>();
  private final JtaTransactions jta = new JtaTransactions();
  private final Watch watch = new Watch(this::engines, jta);
  private final OpenSessions sessions = new OpenSessions();
  private final SessionAges ages = new SessionAges();

  static AttachedCaches of(SessionFactoryImplementor factory) {
    return of(factory.getServiceRegistry());
  }

  static AttachedCaches of(ServiceRegistry services) {
    return requireNonNull(
        services.getService(AttachedCaches.class),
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

  /**
   * Returns the first cache that is on, or null. Its purge log dates the contents of Hibernate's
   * own caches.
   */
  @Nullable Engine first() {
    for (Engine engine : engines()) {
      if (engine.isOn()) {
        return engine;
      }
    }
    return null;
  }

  /**
   * Registers a new session. The session is still being constructed, so most of its methods cannot
   * be called yet.
   */
  void opened(SharedSessionContractImplementor session, TransactionCoordinator coordinator) {
    sessions.add(session);
    RequestLoads loads = LoadListener.ofRequest();
    if (loads != null) {
      loads.addSession(new RequestSession(session));
    }
    Engine engine = session.getFactory().getCache() instanceof CheckedCaching ? first() : null;
    if (engine != null) {
      ages.add(coordinator, engine);
    }
  }

  SessionAges ages() {
    return ages;
  }

  OpenSessions sessions() {
    return sessions;
  }

  JtaTransactions jta() {
    return jta;
  }

  Watch watch() {
    return watch;
  }
}
