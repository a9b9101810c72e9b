package dev.dollhouse.sql.internal;

import java.util.Collection;

/** Adds tags of its own to every watched query. */
public interface ReadListener {
  /**
   * Adds the listener's tags for one table that a query read.
   *
   * @param table the name in lower case, without its schema
   */
  void addTags(String table, Collection<String> tags);

  static void register(ReadListener listener) {
    Listeners.OF_READS.add(listener);
  }

  static void unregister(ReadListener listener) {
    Listeners.OF_READS.remove(listener);
  }
}
