package dev.dollhouse.sql.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.TagUsage;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The purges that one commit causes in one cache. Not thread-safe. */
public final class PurgeSet {
  private final Engine engine;
  private final Set<Purge> purges = new LinkedHashSet<>();
  private final Set<Purge> unread = new LinkedHashSet<>();
  private final Map<String, Set<String>> unreadParts = new HashMap<>();

  public PurgeSet(Engine engine) {
    this.engine = engine;
  }

  public Engine engine() {
    return engine;
  }

  /**
   * Tells whether any entry has read a {@linkplain TagUsage topic}, such as a table. If none has,
   * the caller can skip working out exact purges for it.
   */
  public boolean isRead(String topic) {
    boolean read = engine.usage().isRead(topic);
    if (!read && engine.hasSharedStore()) {
      unread.add(TagUsage.purgeOf(topic));
    }
    return read;
  }

  /** Like {@link #isRead(String)}, for one part of a table's tag. */
  boolean isRead(String table, String part) {
    boolean read = engine.usage().isRead(table + ',' + part);
    if (!read && engine.hasSharedStore()) {
      unreadParts.computeIfAbsent(table, unused -> new TreeSet<>()).add(part);
    }
    return read;
  }

  public void add(Purge purge) {
    purges.add(purge);
  }

  /** Adds a tag that is already in its stored form, and so needs no normalizing. */
  void add(String tag) {
    purges.add(new Purge(Purge.Kind.TAG, tag));
  }

  /** Makes the purges, and tells whether the store accepted them. */
  @CanIgnoreReturnValue
  public boolean purge() {
    unreadParts.forEach(
        (table, parts) ->
            SqlTags.listing(table, parts)
                .forEach(tag -> unread.add(new Purge(Purge.Kind.TAG, tag))));
    engine.usage().purgeUnread(unread);
    return engine.purging().purge(purges);
  }
}
