package dev.dollhouse.hibernate;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.purge.Purge;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The purges that some writes cause in one cache. Not thread-safe. */
final class PurgeBatch {
  /** Past this many entities of one type, the whole type is purged instead. */
  static final int MAX_OF_A_TYPE = 1000;

  private final Engine engine;
  private final Set<Purge> wide = new LinkedHashSet<>();
  private final Map<Purge, Set<Purge>> entitiesByType = new HashMap<>();

  PurgeBatch(Engine engine) {
    this.engine = engine;
  }

  /** Purges what queried a type. */
  void addQueriesOf(Class<?> type) {
    wide.add(Purge.tag(ModelTags.typeTagOf(engine.shapes(), type)));
  }

  /** Purges what showed any entity of a type. */
  void addAllOf(Class<?> type) {
    Purge all = allOf(type);
    wide.add(all);
    entitiesByType.remove(all);
  }

  /** Purges what showed an entity. Loads no proxy. */
  void add(Object entity) {
    Class<?> type = Mapping.typeOf(entity);
    Purge all = allOf(type);
    if (!wide.contains(all)) {
      Set<Purge> entities = entitiesByType.computeIfAbsent(all, unused -> new HashSet<>());
      String tag = ModelTags.tagAsLoaded(engine.shapes(), entity);
      if (tag == null || (entities.add(Purge.tag(tag)) && entities.size() > MAX_OF_A_TYPE)) {
        addAllOf(type);
      }
    }
  }

  private Purge allOf(Class<?> type) {
    return new Purge(Purge.Kind.TYPE, ModelTags.prefixOf(engine.shapes(), type));
  }

  /** Tells whether the store accepted the purges. */
  @CanIgnoreReturnValue
  boolean purge() {
    Set<Purge> purges = new LinkedHashSet<>(wide);
    entitiesByType.values().forEach(purges::addAll);
    return engine.purging().purge(purges);
  }
}
