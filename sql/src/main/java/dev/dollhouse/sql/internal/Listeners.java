package dev.dollhouse.sql.internal;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The listeners of all watches, since a listener cannot know which one its connections come from.
 */
final class Listeners {
  static final List<ReadListener> OF_READS = new CopyOnWriteArrayList<>();
  static final List<WriteListener> OF_WRITES = new CopyOnWriteArrayList<>();

  private Listeners() {}
}
