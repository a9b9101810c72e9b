package dev.dollhouse.hibernate;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.hibernate.boot.Metadata;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.OneToMany;
import org.hibernate.mapping.OneToOne;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Table;
import org.hibernate.mapping.ToOne;
import org.hibernate.mapping.Value;
import org.hibernate.proxy.HibernateProxy;
import org.jspecify.annotations.Nullable;

/**
 * What is needed of the entities' mapping.
 *
 * @param types by entity name
 * @param tables the types whose rows a table holds, by its name in lower case
 * @param holders for each type, those that hold it by a foreign key which is not in their own row
 */
record Mapping(
    Map<String, Class<?>> types,
    SetMultimap<String, Class<?>> tables,
    SetMultimap<Class<?>, Class<?>> holders) {
  static final Mapping EMPTY =
      new Mapping(Map.of(), ImmutableSetMultimap.of(), ImmutableSetMultimap.of());

  static Mapping of(Metadata metadata) {
    Map<String, Class<?>> types = new HashMap<>();
    List<PersistentClass> entities =
        metadata.getEntityBindings().stream()
            .filter(entity -> entity.getClassName() != null)
            .toList();
    entities.forEach(entity -> types.put(entity.getEntityName(), entity.getMappedClass()));
    ImmutableSetMultimap.Builder<String, Class<?>> tables = ImmutableSetMultimap.builder();
    ImmutableSetMultimap.Builder<Class<?>, Class<?>> holders = ImmutableSetMultimap.builder();
    for (PersistentClass entity : entities) {
      Class<?> type = entity.getMappedClass();
      tables.put(nameOf(entity.getTable()), type);
      entity.getJoins().forEach(join -> tables.put(nameOf(join.getTable()), type));
      for (Value value :
          entity.getProperties().stream()
              .flatMap(property -> leaves(property.getValue()))
              .toList()) {
        Class<?> held = types.get(heldBy(value));
        if (held != null) {
          holders.put(held, type);
        }
        if (value instanceof org.hibernate.mapping.Collection items && !items.isOneToMany()) {
          tables.put(nameOf(items.getCollectionTable()), type);
        }
      }
    }
    return new Mapping(types, tables.build(), holders.build());
  }

  private static Stream<Value> leaves(Value value) {
    return value instanceof Component embedded
        ? embedded.getProperties().stream().flatMap(property -> leaves(property.getValue()))
        : Stream.of(value);
  }

  /** Returns the entity name of a collection's elements, or of a one-to-one's other side. */
  private static @Nullable String heldBy(Value value) {
    if (value instanceof org.hibernate.mapping.Collection items) {
      return items.getElement() instanceof OneToMany many
          ? many.getReferencedEntityName()
          : items.getElement() instanceof ToOne one ? one.getReferencedEntityName() : null;
    }
    return value instanceof OneToOne one ? one.getReferencedEntityName() : null;
  }

  private static String nameOf(Table table) {
    return table.getName().toLowerCase(Locale.ROOT);
  }

  /** Tells whether one entity may hold another without its own row saying so. Loads no proxy. */
  boolean mayHold(Object holder, Object held) {
    Class<?> holderType = holder.getClass();
    for (Class<?> type = held.getClass(); type != null; type = type.getSuperclass()) {
      for (Class<?> known : holders.get(type)) {
        // A proxy extends the declared type, of which the entity may be any subtype.
        if (known.isAssignableFrom(holderType)
            || (holder instanceof HibernateProxy
                && holderType.getSuperclass().isAssignableFrom(known))) {
          return true;
        }
      }
    }
    return false;
  }
}
