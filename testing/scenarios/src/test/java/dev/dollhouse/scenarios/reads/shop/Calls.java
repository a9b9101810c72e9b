package dev.dollhouse.scenarios.reads.shop;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Counts the calls that one request makes. Tests send one request at a time. */
public final class Calls {
  private static final Map<String, Integer> COUNTS = new ConcurrentHashMap<>();

  private Calls() {}

  /** Counts a call, and returns how many there have been. */
  public static int count(String name) {
    return COUNTS.merge(name, 1, Integer::sum);
  }

  /** Counts a call, and returns its result. */
  public static <T> T count(String name, T result) {
    count(name);
    return result;
  }

  /** Returns the counts, and starts again from zero. */
  public static Map<String, Integer> take() {
    var counts = new TreeMap<>(COUNTS);
    COUNTS.clear();
    return counts;
  }
}
