package dev.dollhouse.sql.internal;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The registered listeners. They are static and shared by all watches, since a listener such as
 * Hibernate's cannot know which watch its connections come from.
 */
final class Listeners {
  static final List<ReadListener> OF_READS = new CopyOnWriteArrayList<>();
  static final List<WriteListener> OF_WRITES = new CopyOnWriteArrayList<>();

  private Listeners() {}
}
