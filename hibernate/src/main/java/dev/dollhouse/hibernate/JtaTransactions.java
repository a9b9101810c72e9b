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

  /** Has an action told whether this thread's transaction may have committed, if there is one. */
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
      // The transaction is ending. The watch has other ways to hear of that.
      return false;
    }
  }
}
