package dev.dollhouse.sql.internal;

import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.util.function.Consumer;

/** Tells an action whether a JTA transaction may have committed, once that has ended. */
public record JtaCompletion(Consumer<Boolean> action) implements Synchronization {
  @Override
  public void beforeCompletion() {}

  @Override
  public void afterCompletion(int status) {
    action.accept(status != Status.STATUS_ROLLEDBACK);
  }
}
