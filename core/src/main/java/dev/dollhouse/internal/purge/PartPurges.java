package dev.dollhouse.internal.purge;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An index of the purges that name {@linkplain Tags parts} of a subject, such as some columns of a
 * row. One thread at a time changes it, and any thread may read it.
 */
final class PartPurges {
  /**
   * For each subject, the sequence at which each part was last purged. The inner maps are
   * immutable.
   */
  private final Map<String, Map<String, Long>> bySubject = new ConcurrentHashMap<>();

  /** Indexes the purge of a tag. A tag without parts is ignored. */
  void add(String tag, long sequence) {
    List<String> parts = Tags.partsOf(tag);
    if (!parts.isEmpty()) {
      change(tag, last -> parts.forEach(part -> last.merge(part, sequence, Math::max)));
    }
  }

  /** Forgets the purge of a tag, which must be the oldest in the log. */
  void remove(String tag, long sequence) {
    if (tag.indexOf(',') >= 0) {
      change(tag, last -> last.values().removeIf(each -> each <= sequence));
    }
  }

  private void change(String tag, Consumer<Map<String, Long>> change) {
    bySubject.compute(
        Tags.subjectOf(tag),
        (subject, before) -> {
          Map<String, Long> last = new HashMap<>(before == null ? Map.of() : before);
          change.accept(last);
          return last.isEmpty() ? null : Map.copyOf(last);
        });
  }

  /**
   * Looks for a part of an entry's tag that was purged after a sequence. Returns it as {@code
   * subject,part}, or null if there is none.
   */
  @Nullable String match(String subject, String entryTag, long after) {
    Map<String, Long> last = bySubject.get(subject);
    if (last != null) {
      for (Map.Entry<String, Long> part : last.entrySet()) {
        if (part.getValue() > after && Tags.covers(entryTag, part.getKey())) {
          return subject + ',' + part.getKey();
        }
      }
    }
    return null;
  }
}
