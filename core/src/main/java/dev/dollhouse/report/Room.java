package dev.dollhouse.report;

/** The memory that tracking may take for all blocks together, in cells of about 64 bytes. */
final class Room {
  private static final int CELLS = 400_000;

  private int free = CELLS;

  boolean take(int cells) {
    boolean fits = cells <= free;
    free -= fits ? cells : 0;
    return fits;
  }

  void give(int cells) {
    free += cells;
  }
}
