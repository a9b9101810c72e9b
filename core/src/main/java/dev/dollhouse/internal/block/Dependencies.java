package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Entry;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What an entry depends on besides its key. An outer block's entry inherits the dependencies of the
 * blocks inside it. Times are in milliseconds since the epoch, except {@code began}.
 *
 * @param templates the digest of each included template, by name
 * @param hasLinks whether it holds links, which some visitors get with a session id in them
 * @param freshUntil the earliest end of a {@code ttl}
 * @param deadline the earliest {@code until}, which no {@code stale} time may pass
 * @param began when the oldest request began whose data it shows, as in a stamp
 */
record Dependencies(
    Collection<String> tags,
    Map<String, String> templates,
    boolean hasLinks,
    long freshUntil,
    long deadline,
    long began) {
  private static final long NEVER = Long.MAX_VALUE;

  static final Dependencies NONE = onTags(List.of());
  static final Dependencies LINKS =
      new Dependencies(List.of(), Map.of(), true, NEVER, NEVER, NEVER);

  static Dependencies onTags(Collection<String> tags) {
    return onData(tags, NEVER, NEVER, NEVER);
  }

  static Dependencies onData(Collection<String> tags, long freshUntil, long deadline, long began) {
    return new Dependencies(tags, Map.of(), false, freshUntil, deadline, began);
  }

  static Dependencies onTemplate(String template, String digest) {
    return new Dependencies(List.of(), Map.of(template, digest), false, NEVER, NEVER, NEVER);
  }

  static Dependencies of(Entry entry) {
    return new Dependencies(
        entry.stamp().tags(),
        entry.templates(),
        entry.hasLinks(),
        entry.lifetime().freshUntil(),
        entry.lifetime().deadline(),
        entry.stamp().began());
  }

  /** Combines these with others: all the tags and templates, and the earliest of each time. */
  Dependencies merge(List<Dependencies> others) {
    if (others.isEmpty()) {
      return this;
    }
    // Most of the others only say that there are links, so the collections are copied only when
    // needed.
    Set<String> allTags = null;
    Map<String, String> allTemplates = null;
    boolean links = hasLinks;
    long fresh = freshUntil;
    long end = deadline;
    long oldest = began;
    for (Dependencies other : others) {
      if (!other.tags.isEmpty()) {
        allTags = allTags != null ? allTags : new LinkedHashSet<>(tags);
        allTags.addAll(other.tags);
      }
      if (!other.templates.isEmpty()) {
        allTemplates = allTemplates != null ? allTemplates : new HashMap<>(templates);
        allTemplates.putAll(other.templates);
      }
      links |= other.hasLinks;
      fresh = Math.min(fresh, other.freshUntil);
      end = Math.min(end, other.deadline);
      oldest = Math.min(oldest, other.began);
    }
    return new Dependencies(
        List.copyOf(allTags != null ? allTags : tags),
        Map.copyOf(allTemplates != null ? allTemplates : templates),
        links,
        fresh,
        end,
        oldest);
  }

  KnownTags asRead() {
    return new KnownTags(tags, Math.min(freshUntil, deadline));
  }

  /**
   * Leaves the templates out, for an outer block of another template engine, which could not check
   * them.
   */
  Dependencies withoutTemplates() {
    return new Dependencies(tags, Map.of(), hasLinks, freshUntil, deadline, began);
  }
}
