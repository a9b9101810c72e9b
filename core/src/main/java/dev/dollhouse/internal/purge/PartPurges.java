package dev.dollhouse.internal.purge;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds a log's purges of {@linkplain Tags parts} by their subject. One thread at a time changes
 * it, and any may read.
 */
final class PartPurges {
  /** For each subject, where each of its parts was last purged. The inner maps never change. */
  private final Map<String, Map<String, Long>> bySubject = new ConcurrentHashMap<>();

  /** Takes the purge of any tag. */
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

  /** Returns a part of an entry's tag that was purged after a sequence, as a tag, or null. */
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
