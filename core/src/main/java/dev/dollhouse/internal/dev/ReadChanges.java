package dev.dollhouse.internal.dev;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Says how the reads of two entries differ, as in "`p.price` changed from 12 to 14". */
final class ReadChanges {
  private final Set<String> sentences = new LinkedHashSet<>();
  private final Set<String> changedModels = new HashSet<>();

  /**
   * Sentences about new versions, by model. One is used only if no read of that model has changed.
   */
  private final Map<String, String> newVersions = new LinkedHashMap<>();

  private ReadChanges() {}

  /** Returns a sentence for each read that differs. */
  static List<String> between(StoredEntry before, StoredEntry now) {
    var changes = new ReadChanges();
    for (String name : Sets.union(now.parts().keySet(), before.parts().keySet())) {
      PartSample old = before.parts().get(name);
      PartSample part = now.parts().get(name);
      if (old != null && part != null) {
        changes.compare(old, part);
      } else if (old != null) {
        changes.addIfNull(old, now, "from");
      } else {
        changes.addIfNull(requireNonNull(part), before, "to");
      }
    }
    changes.newVersions.keySet().removeAll(changes.changedModels);
    changes.sentences.addAll(changes.newVersions.values());
    return List.copyOf(changes.sentences);
  }

  /**
   * Reports a change from or to null. An object such as {@code p.brand} is a part of the key only
   * while it is null; otherwise its properties, such as {@code p.brand.name}, are.
   */
  private void addIfNull(PartSample part, StoredEntry other, String direction) {
    if (!part.present()
        && other.parts().keySet().stream().anyMatch(name -> name.contains(part.name()))) {
      sentences.add('`' + part.name() + "` changed " + direction + " null");
    }
  }

  private void compare(PartSample old, PartSample part) {
    MapDifference<String, PartSample.Item> items = Maps.difference(old.items(), part.items());
    boolean described = addModelChange(part, "gained", items.entriesOnlyOnRight().values());
    described |= addModelChange(part, "lost", items.entriesOnlyOnLeft().values());
    for (var each : items.entriesDiffering().entrySet()) {
      PartSample.Item from = each.getValue().leftValue();
      PartSample.Item to = each.getValue().rightValue();
      String name = '`' + part.name() + '`';
      if (from.hash() != to.hash()) {
        changedModels.add(to.owner());
        String of = each.getKey().isEmpty() || part.isPrivate() ? "" : " of " + each.getKey();
        sentences.add(name + of + changed("", from.text(), to.text()));
        described = true;
      } else if (from.versionHash() != to.versionHash()) {
        String tag = to.owner().isEmpty() || part.isPrivate() ? "" : " (" + to.owner() + ")";
        newVersions.putIfAbsent(
            to.owner(), name + tag + changed("version ", from.versionText(), to.versionText()));
      }
    }
    if (!described
        && old.hash() != part.hash()
        && items.entriesOnlyOnLeft().size() == items.entriesOnlyOnRight().size()) {
      sentences.add("the items of `" + part.source() + "` changed");
    }
  }

  private boolean addModelChange(PartSample part, String verb, Collection<PartSample.Item> items) {
    String model = items.isEmpty() || part.isPrivate() ? "" : items.iterator().next().owner();
    if (!model.isEmpty()) {
      sentences.add('`' + part.source() + "` " + verb + ' ' + model);
    }
    return !model.isEmpty();
  }

  private static String changed(String unit, String from, String to) {
    return from.isEmpty() || to.isEmpty() || from.equals(to)
        ? " changed"
        : " changed from " + unit + from + " to " + to;
  }
}
