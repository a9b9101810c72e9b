package dev.dollhouse.internal.dev;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.store.Entry;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says why a stored render was a miss. */
final class Reasons {
  static final String NEW_VERSION = " changed version";

  private Reasons() {}

  /**
   * Returns why a key that had an entry missed, or null if it had none or that simply ran out.
   *
   * @param last what is known of the entry that the key had
   */
  static @Nullable String replaced(
      Render render, Entry entry, Keys.Stored now, Keys.@Nullable Stored last) {
    Entry before = render.before();
    if (before == null) {
      return null;
    } else if (!before.version().equals(entry.version())) {
      return requireNonNullElse(last == null ? null : changedModel(last, now), "a model")
          + NEW_VERSION;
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

  private static @Nullable String changedModel(Keys.Stored last, Keys.Stored now) {
    for (Sample part : now.parts().values()) {
      Sample old = last.parts().get(part.name());
      if (old != null) {
        for (String tag :
            Maps.difference(old.versions(), part.versions()).entriesDiffering().keySet()) {
          return tag;
        }
      }
    }
    return null;
  }

  /** Returns why a key had no entry. */
  static String absent(Keys.@Nullable Stored last, List<Sample> newParts, boolean first, long now) {
    if (last != null) {
      return now >= last.lifetime().freshUntil()
          ? "expired"
          : "evicted, or not right for this visitor's links or tokens";
    } else if (first) {
      return "first render";
    }
    return newParts.isEmpty()
        ? "new combination of parts"
        : newParts.stream()
            .limit(3)
            .map(part -> part.name() + (part.example().isEmpty() ? "" : " = " + part.example()))
            .collect(Collectors.joining("; ", "new key: ", ""));
  }
}
