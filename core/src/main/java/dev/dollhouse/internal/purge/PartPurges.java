package dev.dollhouse.internal.purge;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds a log's purges of {@linkplain Tags parts} by their subject. One thread at a time changes
 * it, and any may read.
 */
final class PartPurges {
  private final Map<String, List<Item>> bySubject = new ConcurrentHashMap<>();

  private record Item(String tag, List<String> parts, long sequence) {}

  /** Takes any tag's purge, in place of an earlier one of that tag. */
  void add(String tag, long sequence) {
    List<String> parts = Tags.partsOf(tag);
    if (!parts.isEmpty()) {
      replace(tag, new Item(tag, parts, sequence));
    }
  }

  void remove(String tag) {
    if (tag.indexOf(',') >= 0) {
      replace(tag, null);
    }
  }

  private void replace(String tag, @Nullable Item newer) {
    String subject = Tags.subjectOf(tag);
    List<Item> items = new ArrayList<>(bySubject.getOrDefault(subject, List.of()));
    items.removeIf(item -> item.tag.equals(tag));
    if (newer != null) {
      items.add(newer);
    }
    if (items.isEmpty()) {
      bySubject.remove(subject);
    } else {
      bySubject.put(subject, items);
    }
  }

  /** Returns a tag that was purged after a sequence and shares a part with an entry's, or null. */
  @Nullable String match(String subject, String entryTag, long after) {
    for (Item item : bySubject.getOrDefault(subject, List.of())) {
      if (item.sequence > after) {
        for (String part : item.parts) {
          if (Tags.covers(entryTag, part)) {
            return item.tag;
          }
        }
      }
    }
    return null;
  }
}
