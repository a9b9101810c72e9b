package dev.dollhouse.internal.spring;

import java.util.function.BooleanSupplier;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Puts work off until Spring's transaction has committed. */
final class SpringTransactions {
  private SpringTransactions() {}

  /** Tells whether there is a transaction to wait for. The work is dropped if that rolls back. */
  static boolean defer(BooleanSupplier work) {
    if (!TransactionSynchronizationManager.isSynchronizationActive()
        || !TransactionSynchronizationManager.isActualTransactionActive()) {
      return false;
    }
    TransactionSynchronizationManager.registerSynchronization(new AfterCommit(work));
    return true;
  }

  /**
   * Runs on completion, which is still to come for work that is put off from an after-commit
   * callback.
   */
  private static final class AfterCommit implements TransactionSynchronization {
    private final BooleanSupplier work;

    AfterCommit(BooleanSupplier work) {
      this.work = work;
    }

    @Override
    public void afterCompletion(int status) {
      if (status != STATUS_ROLLED_BACK) {
        var unused = work.getAsBoolean();
      }
    }
  }
}
