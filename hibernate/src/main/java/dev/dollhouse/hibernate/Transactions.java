package dev.dollhouse.hibernate;

import com.google.common.collect.MapMaker;
import java.util.List;
import java.util.Map;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.resource.transaction.spi.TransactionCoordinator;
import org.hibernate.resource.transaction.spi.TransactionObserver;
import org.jspecify.annotations.Nullable;

/**
 * Finds the transaction of a write. Hibernate names no session for a bulk update, native SQL or
 * some stateless writes, so those join each transaction that is open on their thread.
 */
final class Transactions {
  private final Map<TransactionCoordinator, Thread> open = new MapMaker().weakKeys().makeMap();
  private final Map<TransactionCoordinator, Commit> commits = new MapMaker().weakKeys().makeMap();

  /** Follows the transactions of a new session. */
  void follow(TransactionCoordinator coordinator) {
    coordinator.addObserver(
        new TransactionObserver() {
          @Override
          public void afterBegin() {
            open.put(coordinator, Thread.currentThread());
          }

          @Override
          public void beforeCompletion() {}

          @Override
          public void afterCompletion(boolean successful, boolean delayed) {
            open.remove(coordinator);
            commits.remove(coordinator);
          }
        });
  }

  /** Returns none for a write outside Hibernate's transactions. */
  List<Commit> commitsOf(@Nullable SharedSessionContractImplementor session) {
    if (session != null && session.isTransactionInProgress()) {
      return List.of(commitOf(session.getTransactionCoordinator()));
    } else if (session != null) {
      return List.of();
    }
    return open.entrySet().stream()
        .filter(entry -> entry.getValue() == Thread.currentThread())
        .map(Map.Entry::getKey)
        .filter(coordinator -> coordinator.isActive() && coordinator.isTransactionActive())
        .map(this::commitOf)
        .toList();
  }

  private Commit commitOf(TransactionCoordinator coordinator) {
    Commit commit = commits.get(coordinator);
    if (commit == null || commit.hasEnded()) {
      commit = new Commit();
      commits.put(coordinator, commit);
      coordinator.getLocalSynchronizations().registerSynchronization(commit);
    }
    return commit;
  }
}
