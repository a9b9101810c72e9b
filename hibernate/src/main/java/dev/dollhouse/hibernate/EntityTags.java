package dev.dollhouse.hibernate;

import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.purge.Tags;
import org.jspecify.annotations.Nullable;

/**
 * The tags of entities in one cache.
 *
 * <p>A type's tag has two forms, which do not match each other. A query carries {@code
 * product,query} and a write purges {@code product,write}, so a write does not purge every query of
 * its type: the SQL tags do that more exactly. The application's plain {@code product} matches
 * both.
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

  /**
   * Returns an entity's tag, or null if it is unknown or {@linkplain Mapping#hasStableTag not
   * stable}. Loads no proxy.
   */
  @Nullable String ofEntity(Object entity) {
    return mapping.hasStableTag(Mapping.typeOf(entity))
        ? ModelTags.tagAsLoaded(shapes, entity)
        : null;
  }

  /**
   * Returns the tag of the entity with an id, or null if the id does not determine it, as for a
   * {@code CacheKeyed}.
   */
  @Nullable String ofId(Class<?> type, Object id) {
    return mapping.hasStableTag(type) ? ModelTags.tagOfId(shapes, type, id) : null;
  }

  /**
   * Returns the tag of an entity's copy in the second-level cache, where only the id is known. If
   * the id cannot tell the entities of a type apart, they all share one tag.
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
