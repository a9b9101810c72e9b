package dev.dollhouse.internal.block;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts one request's hits and misses. */
public final class RequestStats {
  private static final int MAX_LISTED = 1000;

  private List<Miss> listed = List.of();
  private int hits;
  private int misses;

  private record Miss(String block, @Nullable String model) {}

  RequestStats() {}

  public int hits() {
    return hits;
  }

  public int misses() {
    return misses;
  }

  /** Returns the name of each block that missed, followed by its first model's tag. */
  public List<String> rendered() {
    return listed.stream()
        .map(miss -> miss.model() == null ? miss.block() : miss.block() + ' ' + miss.model())
        .toList();
  }

  void hit() {
    hits++;
  }

  void missed(String block, @Nullable String model) {
    if (misses++ < MAX_LISTED) {
      listed = listed.isEmpty() ? new ArrayList<>() : listed;
      listed.add(new Miss(block, model));
    }
  }
}
