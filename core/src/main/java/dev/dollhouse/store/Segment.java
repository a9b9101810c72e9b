package dev.dollhouse.store;

/** A piece of an entry's output. */
public sealed interface Segment {
  /** Returns roughly how many bytes of memory it takes. */
  int weight();

  /** Output that is the same on every hit. */
  record Text(String text) implements Segment {
    @Override
    public int weight() {
      // Whether the JVM keeps one byte a char or two cannot be asked, so assume the worse.
      return 56 + 2 * text.length();
    }
  }
}
