package dev.dollhouse.hibernate;

import dev.dollhouse.sql.internal.JtaCompletion;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.hibernate.engine.transaction.jta.platform.spi.JtaPlatform;
import org.jspecify.annotations.Nullable;

/** Tells the SQL watch of JTA transactions, whichever manager Hibernate has been given. */
final class JtaTransactions implements Predicate<Consumer<Boolean>> {
  private volatile @Nullable JtaPlatform platform;

  void use(JtaPlatform found) {
    platform = found;
  }

  /**
   * Registers an action for the end of this thread's JTA transaction, and returns false if there is
   * none. The action is given true if the transaction may have committed.
   */
  @Override
  public boolean test(Consumer<Boolean> action) {
    JtaPlatform jta = platform;
    try {
      if (jta == null || !jta.canRegisterSynchronization()) {
        return false;
      }
      jta.registerSynchronization(new JtaCompletion(action));
      return true;
    } catch (RuntimeException e) {
      // The transaction is already ending. The watch falls back on its other ways to detect a
      // commit.
      return false;
    }
  }
}
