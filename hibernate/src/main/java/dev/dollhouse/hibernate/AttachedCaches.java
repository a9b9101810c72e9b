package dev.dollhouse.hibernate;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.web.Views;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.service.Service;
import org.hibernate.service.ServiceRegistry;
import org.jspecify.annotations.Nullable;

/**
 * What ties one Hibernate set-up to its caches. As a service, every part of the set-up can find it.
 */
final class AttachedCaches implements Service {
  private static final boolean SERVLET = Frameworks.has("jakarta.servlet.Filter");

  private final Set<Engine> attached = new CopyOnWriteArraySet<>();
  private final Transactions transactions = new Transactions();
  private final OpenSessions sessions = new OpenSessions();

  static AttachedCaches of(SessionFactoryImplementor factory) {
    ServiceRegistry services = factory.getServiceRegistry();
    return requireNonNull(
        services.getService(AttachedCaches.class),
        "Hibernate has not found dollhouse-hibernate. Put both in one class loader.");
  }

  void attach(Engine engine) {
    attached.add(engine);
  }

  /** Returns the caches to purge. */
  private Set<Engine> engines() {
    FragmentCache ofWar = attached.isEmpty() && SERVLET ? Views.cache(null) : null;
    return ofWar == null ? attached : Set.of(ofWar.engine());
  }

  OpenSessions sessions() {
    return sessions;
  }

  Transactions transactions() {
    return transactions;
  }

  /**
   * Adds purges to the transaction that a write belongs to.
   *
   * @param session null if Hibernate does not tell which one wrote
   */
  void wrote(@Nullable SharedSessionContractImplementor session, Consumer<PurgeBatch> purges) {
    Set<Engine> engines = engines();
    List<Commit> commits = engines.isEmpty() ? List.of() : transactions.commitsOf(session);
    for (Engine engine : engines) {
      commits.forEach(commit -> purges.accept(commit.batchFor(engine)));
      if (commits.isEmpty()) {
        var batch = new PurgeBatch(engine);
        purges.accept(batch);
        engine.purging().afterCommit(batch::purge);
      }
    }
  }
}
