package dev.dollhouse.internal.purge;

import java.security.SecureRandom;

/**
 * A point in the purge log.
 *
 * @param generation names one unbroken log; positions of different generations do not compare
 */
public record Position(long generation, long sequence) {
  /** Belongs to no log, so an entry that carries it is never valid. */
  public static final Position NONE = new Position(0, 0);

  private static final SecureRandom RANDOM = new SecureRandom();

  /** Returns a name for a new log. */
  public static long newGeneration() {
    return RANDOM.nextLong() | 1;
  }
}
