package dev.dollhouse.hibernate;

import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.purge.Tags;
import org.jspecify.annotations.Nullable;

/**
 * The tags of entities in one cache.
 *
 * <p>A type's tag has two parts that never meet. A query carries {@code product,query}, and a write
 * purges {@code product,write}, since the SQL tells more exactly which queries it changes. The
 * application's own {@code product} stands for both.
 */
record EntityTags(Shapes shapes, Mapping mapping) {

  /** Returns the start of the tags of a type's entities, such as {@code product/}. */
  String prefixOf(Class<?> type) {
    return ModelTags.prefixOf(shapes, type);
  }

  String ofType(Class<?> type) {
    return ModelTags.typeTagOf(shapes, type);
  }

  String ofQuery(Class<?> type) {
    return Tags.withParts(ofType(type), "query");
  }

  String ofWrite(Class<?> type) {
    return Tags.withParts(ofType(type), "write");
  }

  /** Returns null if it has no tag that is known and steady. Loads no proxy. */
  @Nullable String ofEntity(Object entity) {
    return mapping.hasSteadyTag(Mapping.typeOf(entity))
        ? ModelTags.tagAsLoaded(shapes, entity)
        : null;
  }

  /** Returns null if the id does not tell the tag, as that of a {@code CacheKeyed} does not. */
  @Nullable String ofId(Class<?> type, Object id) {
    return mapping.hasSteadyTag(type) ? ModelTags.tagOfId(shapes, type, id) : null;
  }

  /**
   * Returns the tag of what the second-level cache holds of an entity, where only a key is known.
   * Entities that their keys do not tell apart share one.
   */
  String ofCopy(Class<?> type, Object id) {
    if (mapping.cachedByOtherKey.stream().anyMatch(root -> root.isAssignableFrom(type))) {
      return prefixOf(type) + '#';
    }
    String tag = ofId(type, id);
    return tag != null
        ? tag
        : prefixOf(type) + '#' + (shapes.isScalar(id) ? ModelTags.nameOf(shapes, id) : "");
  }
}
