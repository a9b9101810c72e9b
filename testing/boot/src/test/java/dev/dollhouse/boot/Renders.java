package dev.dollhouse.boot;

import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.stereotype.Component;

/** Counts the renders of the templates under {@code cases}. Every block ignores it. */
@Component("renders")
public class Renders {
  private final AtomicInteger count = new AtomicInteger();

  /** Returns the number of this render, from 1. */
  public int next() {
    return count.incrementAndGet();
  }

  void reset() {
    count.set(0);
  }
}
