package dev.dollhouse.scenarios.stores;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A thread that repeats a step until it is closed or the step fails. Closing reports a failure. */
final class Repeater implements AutoCloseable {
  private final CompletableFuture<Void> done;
  private volatile boolean closed;

  Repeater(Duration pause, Runnable step) {
    done = CompletableFuture.runAsync(() -> repeat(pause, step), task -> new Thread(task).start());
  }

  private void repeat(Duration pause, Runnable step) {
    while (!closed) {
      step.run();
      LockSupport.parkNanos(pause.toNanos());
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      done.join();
    }
  }
}
