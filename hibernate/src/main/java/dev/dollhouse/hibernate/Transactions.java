package dev.dollhouse.hibernate;

import com.google.common.collect.MapMaker;
import dev.dollhouse.internal.block.Engine;
import java.util.Map;
import java.util.function.Consumer;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.resource.transaction.spi.TransactionCoordinator;
import org.jspecify.annotations.Nullable;

/** Keeps the purges of one factory's entity writes until their transaction has committed. */
final class Transactions {
  private final AttachedCaches caches;
  private final Mapping mapping;
  private final Map<TransactionCoordinator, Commit> commits = new MapMaker().weakKeys().makeMap();

  Transactions(AttachedCaches caches, Mapping mapping) {
    this.caches = caches;
    this.mapping = mapping;
  }

  /** Adds purges to a session's transaction or, if it has none, to Spring's. */
  void wrote(@Nullable SharedSessionContractImplementor session, Consumer<PurgeBatch> purges) {
    for (Engine engine : caches.engines()) {
      Commit commit = session == null ? null : commitOf(session);
      if (commit != null) {
        purges.accept(commit.batchFor(engine));
      } else {
        var batch = new PurgeBatch(engine, mapping);
        purges.accept(batch);
        engine.purging().afterCommit(() -> Commit.send(engine, batch));
      }
    }
  }

  /** Returns the pending purges of a session's transaction, or null if it has no transaction. */
  @Nullable Commit commitOf(SharedSessionContractImplementor session) {
    if (!session.isTransactionInProgress()) {
      return null;
    }
    TransactionCoordinator coordinator = session.getTransactionCoordinator();
    Commit commit = commits.get(coordinator);
    if (commit == null || commit.hasEnded()) {
      commit = new Commit(mapping, coordinator.getTransactionCoordinatorBuilder().isJta());
      commits.put(coordinator, commit);
      coordinator.getLocalSynchronizations().registerSynchronization(commit);
    }
    return commit;
  }
}
