package dev.dollhouse.internal.block;

import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyBuilder;

/**
 * Remembers what lately happened to keys, in four bytes each and in a fixed amount of memory. It
 * forgets the oldest, and very seldom takes one key for another. Races only lose a mark.
 */
final class SeenKeys {
  /** How many marks share a place. With only one, two keys could keep pushing each other out. */
  private static final int WAYS = 8;

  private static final int BYTES_OF_ENTRIES_PER_MARK = 256;
  private static final int MIN_MARKS = 1 << 15;
  private static final int MAX_MARKS = 1 << 22;

  private final int[] marks;

  /** What can happen to a key. */
  enum Event {
    WANTED,
    SHARED,
    FETCHED
  }

  SeenKeys(long maxMemory) {
    this.marks =
        new int
            [(int)
                Longs.constrainToRange(
                    maxMemory / BYTES_OF_ENTRIES_PER_MARK, MIN_MARKS, MAX_MARKS)];
  }

  boolean has(Key key, Event event) {
    return has(markOf(key, event));
  }

  private boolean has(int mark) {
    int first = placeOf(mark);
    for (int i = first; i < first + WAYS; i++) {
      if (marks[i] == mark) {
        return true;
      }
    }
    return false;
  }

  /** Notes an event, and tells whether it is new. */
  @CanIgnoreReturnValue
  boolean add(Key key, Event event) {
    int mark = markOf(key, event);
    if (has(mark)) {
      return false;
    }
    int first = placeOf(mark);
    System.arraycopy(marks, first, marks, first + 1, WAYS - 1);
    marks[first] = mark;
    return true;
  }

  @SuppressWarnings("EnumOrdinal") // A mark never leaves the process.
  private static int markOf(Key key, Event event) {
    return (int) KeyBuilder.mix(KeyBuilder.mix(0, key.fullHash()), event.ordinal());
  }

  private int placeOf(int mark) {
    return Math.floorMod(mark, marks.length / WAYS) * WAYS;
  }
}
