package dev.dollhouse.benchmarks.contest;

/** An application that serves the catalogue page in one contestant's way, on default settings. */
public interface Shop extends AutoCloseable {
  Visitor newVisitor();

  /** Returns how many cards were rendered, and not taken from a cache, since the last call. */
  long takeRenderedCards();

  @Override
  void close();
}
