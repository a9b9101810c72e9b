package dev.dollhouse.internal.purge;

import dev.dollhouse.internal.key.Heap;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which kinds of data any entry has been made from, so that a write to other data, such as
 * an audit table, purges nothing.
 *
 * <p>A kind of data is called a <em>topic</em>. It is a type such as {@code product/}, one part of
 * a type such as {@code sql:post/,title}, or a word such as {@code product}.
 *
 * <p>A write may be skipped just as the topic's first entry is being rendered. That is made safe in
 * one of two ways:
 *
 * <ul>
 *   <li>If the log is in this process, a skipped write notes its tick. When an entry arrives whose
 *       request began before that tick, the whole topic is purged, which invalidates the entry.
 *   <li>If the log is shared, the reader may be on another node. So the writer purges the whole
 *       topic, without waiting for the store. That takes one place in the log however often it
 *       happens. A reader announces its topics in the log, and from then on writers send exact
 *       purges for them.
 * </ul>
 */
public final class TagUsage {
  private static final int MAX_TOPICS = Heap.fit(50_000);

  /** The prefix of an announcement. An announcement is a purge of a tag that no entry has. */
  private static final String ANNOUNCED = "dollhouse:read/";

  private final Purger purger;
  private final PurgeLogReplica replica;
  private final Map<String, Topic> topics = new ConcurrentHashMap<>();

  /** Stands for every topic beyond the limit. It always counts as read. */
  private final Topic overflow = new Topic("");

  private static final class Topic {
    final String announcement;
    volatile boolean read;
    volatile long skippedAt = Stamp.LONG_AGO;

    /** The log's position when this node last announced the topic. */
    volatile @Nullable Position announcedAt;

    Topic(String name) {
      // Commas are replaced, or the log would take the name for a subject with parts.
      this.announcement = ANNOUNCED + name.replace(',', ' ');
    }
  }

  TagUsage(Purger purger) {
    this.purger = purger;
    this.replica = purger.replica();
    overflow.read = true;
  }

  private Topic topic(String name) {
    Topic topic = topics.get(name);
    if (topic != null) {
      return topic;
    }
    return topics.size() >= MAX_TOPICS ? overflow : topics.computeIfAbsent(name, Topic::new);
  }

  /**
   * Tells whether any entry may depend on a topic. Call it after the write has committed. If the
   * answer is no, pass a purge that covers the topic to {@link #purgeUnread}.
   */
  public boolean isRead(String name) {
    Topic topic = topic(name);
    if (topic.read) {
      return true;
    } else if (purger.isShared()) {
      return replica.has(topic.announcement);
    }
    synchronized (topic) {
      if (!topic.read) {
        topic.skippedAt = replica.nextTick();
      }
      return topic.read;
    }
  }

  /**
   * Tells whether a write to a topic was skipped after a tick, with no purge of the topic since.
   */
  public boolean wasSkippedSince(String name, long tick) {
    return topic(name).skippedAt > tick;
  }

  /**
   * Takes the purges of topics that no known entry has read. They are sent only if the log is
   * shared, since another node may be about to store such an entry.
   */
  public void purgeUnread(Collection<Purge> purges) {
    if (purger.isShared() && !purges.isEmpty()) {
      purger.purgeSoon(purges);
    }
  }

  /** Returns the purge that drops all entries with a topic. */
  public static Purge purgeOf(String topic) {
    return new Purge(topic.endsWith("/") ? Purge.Kind.TYPE : Purge.Kind.TAG, topic);
  }

  /** Notes the topics of a stamp. Call it before the stamp is first checked. */
  public void add(Stamp stamp) {
    String last = null;
    for (String tag : stamp.tags()) {
      if (last == null || !tag.startsWith(last)) {
        String type = Tags.typeOf(tag);
        last = type.isEmpty() ? null : type;
        if (last != null) {
          add(last, stamp);
        } else if (isWord(Tags.subjectOf(tag))) {
          add(Tags.subjectOf(tag), stamp);
        }
      }
      if (last != null && tag.startsWith(",", last.length())) {
        for (String part : Tags.partsOf(tag)) {
          add(last + ',' + part, stamp);
        }
      }
    }
  }

  /**
   * Tells whether a tag could be a class's name. Writers ask about no other plain tags, and there
   * may be any number of those.
   */
  private static boolean isWord(String tag) {
    return !tag.isEmpty()
        && Character.isJavaIdentifierStart(tag.codePointAt(0))
        && tag.codePoints().allMatch(Character::isJavaIdentifierPart);
  }

  private void add(String name, Stamp stamp) {
    Topic topic = topic(name);
    if (topic == overflow) {
      return;
    } else if (!topic.read) {
      synchronized (topic) {
        topic.read = true;
      }
    }
    if (purger.isShared()) {
      announce(topic);
    } else if (topic.skippedAt > stamp.began()) {
      purger.purgeSoon(List.of(purgeOf(name)));
      topic.skippedAt = Stamp.LONG_AGO;
    }
  }

  /** The log drops old tags, and may be replaced, so an announcement may have to be repeated. */
  private void announce(Topic topic) {
    Position now = replica.position();
    if (!replica.has(topic.announcement) && !now.equals(topic.announcedAt)) {
      topic.announcedAt = now;
      purger.purgeSoon(List.of(new Purge(Purge.Kind.TAG, topic.announcement)));
    }
  }
}
