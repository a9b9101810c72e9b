package dev.dollhouse.hibernate;

import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.TagUsage;
import dev.dollhouse.sql.internal.PurgeSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entities that some writes have changed, as purges for one cache. Not thread-safe. */
final class PurgeBatch {
  /** Past this many entities of one type, the whole type is purged instead. */
  static final int MAX_OF_A_TYPE = 1000;

  private final EntityTags tags;
  private final Set<Class<?>> written = new HashSet<>();

  /** The prefixes of the types that are purged whole. */
  private final Set<String> whole = new HashSet<>();

  private final Map<String, Set<String>> tagsByPrefix = new HashMap<>();

  PurgeBatch(Engine engine, Mapping mapping) {
    this.tags = new EntityTags(engine.shapes(), mapping);
  }

  /** Purges the entries that are tagged with the type itself, such as {@code product}. */
  void addWriteTo(Class<?> type) {
    written.add(type);
  }

  /** Purges the entries that showed any entity of a type. */
  void addAllOf(Class<?> type) {
    add(type, null);
  }

  /** Purges the entries that showed an entity. Loads no proxy. */
  void addEntity(Object entity) {
    add(Mapping.typeOf(entity), tags.ofEntity(entity));
  }

  /**
   * Purges the entries that showed an entity, given its id as a column or a plain property holds
   * it.
   */
  void addByKey(Class<?> type, Object key) {
    Object id = Ids.of(key, tags.mapping().idTypes.get(type));
    add(type, id == null ? null : tags.ofId(type, id));
    if (id != null) {
      addCopy(type, id);
    }
  }

  /** Keeps requests from using an entity's copy in the second-level cache. */
  void addCopy(Class<?> type, Object id) {
    add(type, tags.ofCopy(type, id));
  }

  private void add(Class<?> type, @Nullable String tag) {
    String prefix = tags.prefixOf(type);
    if (!whole.contains(prefix)) {
      Set<String> ofType = tagsByPrefix.computeIfAbsent(prefix, unused -> new HashSet<>());
      if (tag == null || (ofType.add(tag) && ofType.size() > MAX_OF_A_TYPE)) {
        whole.add(prefix);
        tagsByPrefix.remove(prefix);
      }
    }
  }

  /**
   * Adds the purges to a set, leaving out the types that no entry has read. Call it after the
   * commit.
   */
  void addTo(PurgeSet purges) {
    for (Class<?> type : written) {
      if (purges.isRead(tags.ofType(type))) {
        purges.add(Purge.tag(tags.ofWrite(type)));
      }
    }
    whole.stream().filter(purges::isRead).map(TagUsage::purgeOf).forEach(purges::add);
    tagsByPrefix.forEach(
        (prefix, ofType) -> {
          if (purges.isRead(prefix)) {
            ofType.forEach(tag -> purges.add(Purge.tag(tag)));
          }
        });
  }
}
