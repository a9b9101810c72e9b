package dev.dollhouse.internal.purge;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.key.Heap;
import dev.dollhouse.internal.purge.Purge.Kind;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * A purge log in memory, which keeps only the last position of each tag and pattern. It is the
 * memory store's log, and also each node's copy of a shared store's log.
 *
 * <p>Its size is bounded by <em>widening</em>. When there are too many tags, the oldest one, say
 * {@code product/42}, is replaced by a purge of its type, {@code product/}. When there are too many
 * types or patterns, the oldest is replaced by a purge of everything. The replacement keeps the
 * position, so trimming can invalidate more entries but never fewer.
 *
 * <p>Writers lock and readers do not. That is safe because a writer adds the wider purge before it
 * removes the narrower one, and moves the head last.
 */
public final class PurgeLog implements SharedPurgeLog {
  public static final int MAX_TAGS = 100_000;
  static final int MAX_TAGS_IN_MEMORY = Heap.fit(MAX_TAGS);
  static final int MAX_OTHERS = 1000;

  private final long generation;
  private final Map<Kind, Section> sections = new EnumMap<>(Kind.class);
  private final Section tags;
  private final Section types = section(Kind.TYPE, MAX_OTHERS);
  private final Section patterns = section(Kind.PATTERN, MAX_OTHERS);
  private final Section all = section(Kind.ALL, 1);
  private final PartPurges parts = new PartPurges();
  private volatile Position head;

  /** Starts a new log. */
  public PurgeLog() {
    this(Position.newGeneration());
  }

  PurgeLog(long generation) {
    this(generation, MAX_TAGS_IN_MEMORY);
  }

  private PurgeLog(long generation, int maxTags) {
    this.generation = generation;
    this.tags = section(Kind.TAG, maxTags);
    this.head = new Position(generation, 0);
  }

  /**
   * Returns a few wide purges that cover all those of a slice: one for each type, and one of
   * everything.
   */
  public static SortedMap<Long, Purge> widened(Slice slice) {
    var log = new PurgeLog(1, 0);
    log.apply(slice);
    return log.after(0);
  }

  private Section section(Kind kind, int limit) {
    var section = new Section(limit);
    sections.put(kind, section);
    return section;
  }

  Position head() {
    return head;
  }

  @Override
  public synchronized Slice exchange(Position known, Collection<Purge> adding) {
    append(adding);
    return new Slice(head, after(known.generation() == generation ? known.sequence() : 0));
  }

  synchronized void append(Collection<Purge> purges) {
    long sequence = head.sequence();
    for (Purge purge : purges) {
      add(purge, ++sequence);
    }
    head = new Position(generation, sequence);
  }

  synchronized SortedMap<Long, Purge> after(long sequence) {
    SortedMap<Long, Purge> purges = new TreeMap<>();
    sections.values().forEach(section -> purges.putAll(section.inOrder.tailMap(sequence, false)));
    return purges;
  }

  /** Adds purges that were read from the shared log, at the positions that they have there. */
  synchronized void apply(Slice slice) {
    slice.purges().forEach((sequence, purge) -> add(purge, sequence));
    head = slice.head();
  }

  /** Returns a purge after the sequence that matches any of the tags, or null if there is none. */
  @Nullable Purge match(List<String> entryTags, long after) {
    for (String tag : entryTags) {
      String subject = Tags.subjectOf(tag);
      String purged = tags.isAfter(subject, after) ? subject : parts.match(subject, tag, after);
      if (purged != null) {
        return new Purge(Kind.TAG, purged);
      } else if (types.last > after && types.isAfter(Tags.typeOf(tag), after)) {
        return new Purge(Kind.TYPE, Tags.typeOf(tag));
      }
    }
    if (patterns.last > after) {
      for (Purge pattern : patterns.inOrder.tailMap(after, false).values()) {
        for (String tag : entryTags) {
          if (Tags.matches(pattern.text(), tag)
              || Tags.matches(pattern.text(), Tags.subjectOf(tag))) {
            return pattern;
          }
        }
      }
    }
    return all.last > after ? Purge.ALL : null;
  }

  /** Tells whether the log holds a purge of exactly this tag. */
  boolean has(String tag) {
    return tags.sequences.containsKey(tag);
  }

  boolean purged(List<String> entryTags, long after) {
    return match(entryTags, after) != null;
  }

  private void add(Purge purge, long sequence) {
    Section section = requireNonNull(sections.get(purge.kind()));
    if (section.isAfter(purge.text(), sequence)) {
      return;
    }
    Long earlier = section.sequences.put(purge.text(), sequence);
    section.inOrder.put(sequence, purge);
    if (section == tags) {
      parts.add(purge.text(), sequence);
    }
    if (earlier != null && earlier != sequence) {
      section.inOrder.remove(earlier);
    }
    section.last = section.inOrder.lastKey();
    if (section.sequences.size() > section.limit) {
      Map.Entry<Long, Purge> oldest = section.inOrder.firstEntry();
      add(oldest.getValue().widened(), oldest.getKey());
      section.sequences.remove(oldest.getValue().text());
      section.inOrder.remove(oldest.getKey());
      if (section == tags) {
        parts.remove(oldest.getValue().text(), oldest.getKey());
      }
    }
  }

  /** The purges of one kind. */
  private static final class Section {
    final int limit;
    final Map<String, Long> sequences = new ConcurrentHashMap<>();
    final NavigableMap<Long, Purge> inOrder = new ConcurrentSkipListMap<>();
    volatile long last;

    Section(int limit) {
      this.limit = limit;
    }

    boolean isAfter(String text, long sequence) {
      Long found = sequences.get(text);
      return found != null && found > sequence;
    }
  }
}
