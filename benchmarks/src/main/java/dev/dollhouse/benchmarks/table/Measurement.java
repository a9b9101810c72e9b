package dev.dollhouse.benchmarks.table;

import java.util.HashMap;
import java.util.Map;

/** One JMH method, with the parameters that differ from its defaults. */
public record Measurement(
    Class<?> benchmark,
    String method,
    Map<String, String> parameters,
    int threads,
    Statistic statistic)
    implements Peer {

  /** Returns the method with its default parameters, on one thread. */
  public static Measurement of(Class<?> benchmark, String method) {
    return new Measurement(benchmark, method, Map.of(), 1, Statistic.MEAN);
  }

  /** Returns a copy with one parameter set. */
  public Measurement with(String parameter, Object value) {
    Map<String, String> changed = new HashMap<>(parameters);
    changed.put(parameter, value.toString());
    return new Measurement(benchmark, method, Map.copyOf(changed), threads, statistic);
  }

  /** Returns a copy that runs on this many threads at once. */
  public Measurement onThreads(int count) {
    return new Measurement(benchmark, method, parameters, count, statistic);
  }

  /** Returns a copy that reports this statistic. */
  public Measurement reporting(Statistic wanted) {
    return new Measurement(benchmark, method, parameters, threads, wanted);
  }
}
