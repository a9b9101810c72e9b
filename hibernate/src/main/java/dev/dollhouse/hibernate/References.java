package dev.dollhouse.hibernate;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hibernate.bytecode.enhance.spi.LazyPropertyInitializer;
import org.hibernate.metamodel.mapping.NonAggregatedIdentifierMapping;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.type.CompositeType;
import org.hibernate.type.Type;
import org.jspecify.annotations.Nullable;

/** Finds the entities that a row refers to, inside its embeddables too. Loads no proxy. */
final class References {
  private References() {}

  /** Returns the entities that only one of two states refers to. A null state refers to none. */
  static Stream<Object> changed(
      Type[] types, @Nullable Object @Nullable [] before, @Nullable Object @Nullable [] after) {
    return IntStream.range(0, types.length)
        .boxed()
        .flatMap(i -> changed(types[i], valueAt(before, i), valueAt(after, i)));
  }

  private static Stream<Object> changed(
      Type type, @Nullable Object before, @Nullable Object after) {
    if (before == after) {
      return Stream.of();
    } else if (type.isEntityType() || type.isAnyType()) {
      return Stream.concat(Stream.ofNullable(before), Stream.ofNullable(after));
    } else if (type instanceof CompositeType embedded) {
      return changed(embedded.getSubtypes(), partsOf(embedded, before), partsOf(embedded, after));
    }
    return Stream.of();
  }

  /** Returns the entities that an entity's id refers to. */
  static Stream<Object> inId(EntityPersister persister, Object entity, Object id) {
    return persister.getIdentifierMapping() instanceof NonAggregatedIdentifierMapping parts
        ? Stream.of(parts.getVirtualIdEmbeddable().getValues(entity)).flatMap(Stream::ofNullable)
        : changed(persister.getIdentifierType(), null, id);
  }

  private static @Nullable Object valueAt(@Nullable Object @Nullable [] state, int index) {
    Object value = state == null || index >= state.length ? null : state[index];
    // With bytecode enhancement, a marker stands for an attribute that is not loaded.
    return value == LazyPropertyInitializer.UNFETCHED_PROPERTY ? null : value;
  }

  private static @Nullable Object @Nullable [] partsOf(CompositeType type, @Nullable Object value) {
    return value == null ? null : type.getPropertyValues(value);
  }
}
