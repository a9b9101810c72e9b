package dev.dollhouse.internal.block;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.read.Keying;
import dev.dollhouse.internal.read.Step;
import dev.dollhouse.internal.read.Trace;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/**
 * Finds the part of a key that keeps a block from paying off, for {@link Payoff}'s warning. It
 * gives names, and never a value. Thread-safe.
 */
final class KeyDiagnosis {
  static final int SAMPLES = 20;
  private static final int MAX_NAMED = 3;

  /** The hashes of the values that each part of the key has had. */
  private final SetMultimap<String, Integer> values = LinkedHashMultimap.create();

  private int samples;

  /** Adds the key of one request's miss, and tells whether there are enough samples now. */
  synchronized boolean add(List<Render.Part> parts) {
    for (Render.Part part : parts) {
      values.put(
          part.name(),
          part.values().stream()
              .map(value -> List.of(value.identity().fullHash(), value.version().fullHash()))
              .toList()
              .hashCode());
    }
    return ++samples >= SAMPLES;
  }

  /** Returns why the block misses, as a sentence without its full stop. */
  synchronized String cause() {
    List<String> names = changingParts();
    if (names.isEmpty()) {
      return "Its entries expire, are purged or cannot be stored before they are read";
    }
    return "What keeps changing is `" + String.join("`, `", names) + '`';
  }

  synchronized String fix() {
    return changingParts().isEmpty()
        ? "Lengthen its ttl, purge only what has changed, or stop caching it."
        : "Move that into a cache:hole, cache only its common values with if=\"…\", or stop caching the block.";
  }

  /**
   * Returns the names of the parts with the most different values. Returns none unless those had a
   * new value in most of the samples.
   */
  private List<String> changingParts() {
    int most = values.asMap().values().stream().mapToInt(Collection::size).max().orElse(0);
    return values.keySet().stream()
        .filter(name -> 2 * most > SAMPLES && values.get(name).size() == most)
        .limit(MAX_NAMED)
        .toList();
  }

  /**
   * Makes each part of the last lookup's key again, and names the one that takes longest. The
   * request state must be muted.
   */
  static String slowest(KeyFinder keys, Scope scope) {
    KeyBuilder trial = keys.key().fresh();
    NavigableMap<Long, String> byTime = new TreeMap<>();
    for (int i = 0; i < scope.key().size(); i++) {
      Object part = scope.key().get(i);
      byTime.put(time(() -> trial.addNamed(part)), scope.nameOfKey(i));
    }
    Trace trace = keys.trace();
    for (int i = 0; i < trace.size(); i++) {
      Step step = trace.step(i);
      Object result = trace.result(i);
      if (step.keying() != Keying.NONE) {
        byTime.put(time(() -> step.keying().add(trial, result)), trace.describe(step, i));
      }
    }
    return '`' + (byTime.isEmpty() ? "vary" : byTime.lastEntry().getValue()) + '`';
  }

  private static long time(BooleanSupplier keying) {
    long start = System.nanoTime();
    var unused = keying.getAsBoolean();
    return System.nanoTime() - start;
  }
}
