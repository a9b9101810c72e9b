package dev.dollhouse.internal.purge;

import java.security.SecureRandom;

/**
 * A point in the purge log.
 *
 * @param generation identifies one unbroken log. Positions of different generations cannot be
 *     compared.
 */
public record Position(long generation, long sequence) {
  /** Belongs to no log, so an entry that carries it is never valid. */
  public static final Position NONE = new Position(0, 0);

  private static final SecureRandom RANDOM = new SecureRandom();

  /** Returns a random number other than zero, to identify a new log. */
  public static long newGeneration() {
    return RANDOM.nextLong() | 1;
  }
}
