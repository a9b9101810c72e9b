package dev.dollhouse.internal.dev;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says why a stored render was a miss. */
final class MissExplainer {
  private static final int MAX_LISTED = 3;

  private MissExplainer() {}

  /**
   * Says which reads differ from those of the last entry for the same model or item. Returns null
   * if none does, or there is no such entry.
   *
   * @param last the key's previous entry, if that is known
   */
  static @Nullable String changed(
      BlockHistory history, StoredEntry now, @Nullable StoredEntry last) {
    StoredEntry before = last != null ? last : predecessorOf(history, now);
    List<String> changes = before == null ? List.of() : ReadChanges.between(before, now);
    return changes.isEmpty() ? null : list(changes);
  }

  /**
   * Finds the latest entry of an earlier request that shows the same things. Of several, it takes
   * the one with the most of the same messages and other values that belong to no model.
   */
  private static @Nullable StoredEntry predecessorOf(BlockHistory history, StoredEntry now) {
    List<PartSample> naming = namingParts(history, now);
    StoredEntry best = null;
    long bestScore = -1;
    for (StoredEntry other : history.entries.kept()) {
      if (other.request() != now.request()
          && naming.stream().allMatch(part -> isOfSame(part, other))) {
        long score =
            now.parts().values().stream()
                .filter(part -> part.model().isEmpty() && hasSameValue(part, other))
                .count();
        best = score >= bestScore ? other : best;
        bestScore = Math.max(score, bestScore);
      }
    }
    return best;
  }

  /**
   * Returns the parts that identify an entry, such as its product and its user, and not those that
   * hold its state, such as a price.
   */
  private static List<PartSample> namingParts(BlockHistory history, StoredEntry entry) {
    Map<String, PartSample> bySource = new HashMap<>();
    for (PartSample part : entry.parts().values()) {
      Input input = part.input();
      PartHistory past = history.parts.get(part.name());
      boolean ofVariable = input != null && input.kind().isIgnorable();
      // An item without an id goes by the first thing that is read from it, which is often its
      // name.
      boolean ofItem =
          ofVariable && past != null && past.perItem && part.cardinality() != Cardinality.FEW;
      boolean ofRequest = input != null && !ofVariable && !part.isThreadLocal();
      if (part.role() == Render.Role.DECLARED || !part.model().isEmpty() || ofItem || ofRequest) {
        bySource.putIfAbsent(part.source(), part);
      }
    }
    return List.copyOf(bySource.values());
  }

  private static boolean isOfSame(PartSample part, StoredEntry other) {
    if (part.model().isEmpty()) {
      return !other.parts().containsKey(part.name()) || hasSameValue(part, other);
    }
    return other.parts().values().stream()
        .filter(old -> old.source().equals(part.source()) && !old.model().isEmpty())
        .allMatch(old -> old.model().equals(part.model()));
  }

  private static boolean hasSameValue(PartSample part, StoredEntry other) {
    PartSample old = other.parts().get(part.name());
    return old != null && old.hash() == part.hash();
  }

  /**
   * Returns the purge or the edit of a template that ended the key's entry, or null if none did.
   */
  static @Nullable String ended(Render render, Entry entry) {
    Entry before = render.before();
    if (before == null) {
      return null;
    }
    String purge = render.state().engine().replica().objection(before.stamp());
    if (purge != null) {
      return purge;
    }
    return before.templates().entrySet().stream()
        .filter(
            template ->
                !template
                    .getValue()
                    .equals(entry.templates().getOrDefault(template.getKey(), template.getValue())))
        .map(template -> "the template " + template.getKey() + " changed")
        .findFirst()
        .orElse(null);
  }

  /** Says why a key had no entry, when no read has changed and no purge or edit has ended one. */
  static String absent(
      @Nullable StoredEntry last, List<PartSample> newParts, boolean first, long now) {
    if (last != null) {
      return now >= last.lifetime().freshUntil()
          ? "expired"
          : "evicted, or not right for this visitor's links or tokens";
    } else if (first) {
      return "first render";
    }
    return newParts.isEmpty()
        ? "new combination of reads"
        : "new key: "
            + list(
                newParts.stream()
                    .map(
                        part ->
                            '`'
                                + part.name()
                                + '`'
                                + (part.example().isEmpty() ? "" : " = " + part.example()))
                    .toList());
  }

  private static String list(List<String> sentences) {
    return String.join("; ", Iterables.limit(sentences, MAX_LISTED))
        + (sentences.size() > MAX_LISTED
            ? "; and " + (sentences.size() - MAX_LISTED) + " more"
            : "");
  }
}
