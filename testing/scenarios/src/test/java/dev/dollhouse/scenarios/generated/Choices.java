package dev.dollhouse.scenarios.generated;

import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Decisions drawn from a list of numbers. The first option is always the simplest and is taken once
 * the list runs out, so shrinking the list shrinks whatever was generated from it.
 */
final class Choices {
  private final Iterator<Integer> numbers;

  Choices(List<Integer> numbers) {
    this.numbers = numbers.iterator();
  }

  /** Draws from more random numbers than any generator needs. */
  static Choices seeded(long seed) {
    return new Choices(new SplittableRandom(seed).ints(5000, 0, 10_000).boxed().toList());
  }

  int below(int bound) {
    return numbers.hasNext() ? numbers.next() % bound : 0;
  }

  boolean oneIn(int odds) {
    return below(odds) == odds - 1;
  }

  <T> T among(List<T> options) {
    return options.get(below(options.size()));
  }

  String among(String... options) {
    return options[below(options.length)];
  }
}
