package dev.dollhouse.demo.stock;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands in for the client of another company's API. An admin can break it. */
public final class Warehouse {
  /** How the API answers. */
  public enum State {
    WORKING,
    FAILING,
    HANGING
  }

  private static final Duration HANG = Duration.ofMinutes(1);

  private final AtomicInteger failedCalls = new AtomicInteger();
  private volatile State state = State.WORKING;

  public State getState() {
    return state;
  }

  public void setState(State state) {
    this.state = state;
  }

  public int getFailedCalls() {
    return failedCalls.get();
  }

  /** Makes up how many of a product are in stock. */
  int unitsOf(long productId) {
    State now = state;
    if (now == State.WORKING) {
      return 2 + (int) (productId * 17 % 40);
    }
    failedCalls.incrementAndGet();
    if (now == State.HANGING) {
      try {
        Thread.sleep(HANG.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    throw new UncheckedIOException(new IOException("The warehouse does not answer."));
  }
}
