package dev.dollhouse.benchmarks.table;

/** Which of a method's times is reported. */
public enum Statistic {
  MEAN,

  /** Of calls that are timed one by one. */
  PERCENTILE_99,

  /** The mean of the first call in each of several new JVMs. */
  FIRST_CALL
}
