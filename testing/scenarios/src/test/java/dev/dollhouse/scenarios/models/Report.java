package dev.dollhouse.scenarios.models;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** An opaque value: it runs a query each time it is asked for its text. */
public final class Report {
  private final String topic;
  private final Supplier<String> query;

  public Report(String topic, Supplier<String> query) {
    this.topic = topic;
    this.query = query;
  }

  /** Returns a report whose text is its topic and the number of calls so far. */
  public static Report counting(String topic, AtomicInteger calls) {
    return new Report(topic, () -> topic + " call " + calls.incrementAndGet());
  }

  public String getTopic() {
    return topic;
  }

  public String getText() {
    return query.get();
  }
}
