package dev.dollhouse.scenarios.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.testservers.Await;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * A loader that stands for a slow or flaky API. A test sets its answer, breaks it or holds it up.
 */
final class Source implements Function<Object, String> {
  private final AtomicInteger loads = new AtomicInteger();
  private final AtomicInteger interruptions = new AtomicInteger();
  private volatile String answer = "old";
  private volatile Exception failure;
  private volatile CountDownLatch gate = new CountDownLatch(0);
  private volatile boolean holding;

  /** Reads its answer first, so that a load that is held up gives an outdated one. */
  @Override
  public String apply(Object key) {
    String read = answer;
    Exception thrown = failure;
    boolean held = holding;
    holding = false;
    loads.incrementAndGet();
    try {
      assertThat(!held || gate.await(30, TimeUnit.SECONDS)).as("released").isTrue();
    } catch (InterruptedException e) {
      interruptions.incrementAndGet();
    }
    return thrown == null ? read : raise(thrown);
  }

  @SuppressWarnings("unchecked") // Throws a checked exception undeclared, as Kotlin does.
  private static <E extends Exception> String raise(Exception failure) throws E {
    throw (E) failure;
  }

  void answers(String text) {
    answer = text;
    failure = null;
  }

  void fails(Exception exception) {
    failure = exception;
  }

  void holdNext() {
    gate = new CountDownLatch(1);
    holding = true;
  }

  void release() {
    gate.countDown();
  }

  int loads() {
    return loads.get();
  }

  int interruptions() {
    return interruptions.get();
  }

  void awaitLoads(int count) {
    Await.until(count + " loads have begun", () -> loads() >= count);
  }
}
