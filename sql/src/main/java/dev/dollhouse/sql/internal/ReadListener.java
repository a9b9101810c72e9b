package dev.dollhouse.sql.internal;

import java.util.Collection;

/** Adds tags of its own to every watched query. */
public interface ReadListener {
  /** Takes the name of a table that the query read, in lower case and without its schema. */
  void addTags(String table, Collection<String> tags);

  static void register(ReadListener listener) {
    Listeners.OF_READS.add(listener);
  }

  static void unregister(ReadListener listener) {
    Listeners.OF_READS.remove(listener);
  }
}
