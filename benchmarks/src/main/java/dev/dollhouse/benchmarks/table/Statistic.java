package dev.dollhouse.benchmarks.table;

/** Which of a method's times is reported. */
public enum Statistic {
  MEAN,

  /** Of calls that are timed one by one. */
  PERCENTILE_99,

  /** The mean of the first call in each of several new JVMs. */
  FIRST_CALL,

  /** The CPU that a server in another JVM uses for each request. */
  SERVER_CPU,

  /** No time, but the size of the body that such a server sends. */
  BODY_BYTES;

  /** Tells whether it is measured without JMH. */
  public boolean isOfServer() {
    return this == SERVER_CPU || this == BODY_BYTES;
  }
}
