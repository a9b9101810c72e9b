package dev.dollhouse.sql.internal;

import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.util.function.Consumer;

/**
 * Calls an action when a JTA transaction ends, with true unless the transaction was rolled back.
 */
public record JtaCompletion(Consumer<Boolean> action) implements Synchronization {
  @Override
  public void beforeCompletion() {}

  @Override
  public void afterCompletion(int status) {
    action.accept(status != Status.STATUS_ROLLEDBACK);
  }
}
