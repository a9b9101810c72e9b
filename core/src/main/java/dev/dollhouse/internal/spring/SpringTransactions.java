package dev.dollhouse.internal.spring;

import dev.dollhouse.internal.block.Frameworks;
import java.util.function.Consumer;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Puts work off until Spring's transaction has ended, where the application has Spring. */
public final class SpringTransactions {
  private static final boolean PRESENT =
      Frameworks.has("org.springframework.transaction.support.TransactionSynchronization");

  private SpringTransactions() {}

  /**
   * Runs an action when this thread's transaction ends, with true unless it was rolled back.
   * Returns false, and does nothing, if there is no transaction.
   */
  public static boolean onEnd(Consumer<Boolean> action) {
    boolean active = isActive();
    if (active) {
      OnCompletion.register(action);
    }
    return active;
  }

  public static boolean isActive() {
    return PRESENT
        && TransactionSynchronizationManager.isSynchronizationActive()
        && TransactionSynchronizationManager.isActualTransactionActive();
  }

  /**
   * Uses {@code afterCompletion}, which still runs for an action that is registered from an {@code
   * afterCommit} callback.
   */
  private record OnCompletion(Consumer<Boolean> action) implements TransactionSynchronization {
    static void register(Consumer<Boolean> action) {
      TransactionSynchronizationManager.registerSynchronization(new OnCompletion(action));
    }

    @Override
    public void afterCompletion(int status) {
      action.accept(status != STATUS_ROLLED_BACK);
    }
  }
}
