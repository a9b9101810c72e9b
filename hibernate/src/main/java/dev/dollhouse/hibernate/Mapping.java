package dev.dollhouse.hibernate;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.hibernate.boot.Metadata;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.OneToMany;
import org.hibernate.mapping.OneToOne;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Table;
import org.hibernate.mapping.ToOne;
import org.hibernate.mapping.Value;
import org.hibernate.proxy.HibernateProxy;
import org.jspecify.annotations.Nullable;

/** What is needed of the entities' mapping. It never changes once it is built. */
final class Mapping {
  private final Map<String, Class<?>> byEntityName = new HashMap<>();
  private final Map<String, Set<Class<?>>> byTable = new HashMap<>();

  /** For each type, those that hold it by a foreign key which is not in their own row. */
  private final SetMultimap<Class<?>, Class<?>> holders = HashMultimap.create();

  private final Set<Class<?>> heldOnCondition = new HashSet<>();
  private final Set<Class<?>> withEntityInId = new HashSet<>();

  Mapping(Metadata metadata) {
    List<PersistentClass> entities =
        metadata.getEntityBindings().stream()
            .filter(entity -> entity.getClassName() != null)
            .toList();
    entities.forEach(entity -> byEntityName.put(entity.getEntityName(), entity.getMappedClass()));
    entities.forEach(this::add);
  }

  private void add(PersistentClass entity) {
    Class<?> type = entity.getMappedClass();
    add(entity.getTable(), type);
    entity.getJoins().forEach(join -> add(join.getTable(), type));
    entity.getProperties().stream()
        .flatMap(property -> leaves(property.getValue()))
        .forEach(value -> add(value, type));
    if (entity.hasIdentifierProperty()
        && leaves(entity.getIdentifier()).anyMatch(ToOne.class::isInstance)) {
      withEntityInId.add(type);
    }
  }

  private void add(Value value, Class<?> owner) {
    Class<?> held = byEntityName.get(heldBy(value));
    if (held != null) {
      holders.put(held, owner);
    }
    if (value instanceof Collection items) {
      if (!items.isOneToMany()) {
        add(items.getCollectionTable(), owner);
      }
      if (held != null && (items.getWhere() != null || !items.getFilters().isEmpty())) {
        heldOnCondition.add(held);
      }
    }
  }

  private void add(Table table, Class<?> type) {
    byTable
        .computeIfAbsent(table.getName().toLowerCase(Locale.ROOT), unused -> new HashSet<>())
        .add(type);
  }

  private static Stream<Value> leaves(Value value) {
    return value instanceof Component embedded
        ? embedded.getProperties().stream().flatMap(property -> leaves(property.getValue()))
        : Stream.of(value);
  }

  /** Returns the entity name of a collection's elements, or of a one-to-one's other side. */
  private static @Nullable String heldBy(Value value) {
    if (value instanceof Collection items) {
      return items.getElement() instanceof OneToMany many
          ? many.getReferencedEntityName()
          : items.getElement() instanceof ToOne one ? one.getReferencedEntityName() : null;
    }
    return value instanceof OneToOne one ? one.getReferencedEntityName() : null;
  }

  /**
   * Returns an entity's class, or the declared one behind a proxy, of which it may be a subtype.
   */
  static Class<?> typeOf(Object entity) {
    return entity instanceof HibernateProxy proxy
        ? proxy.getHibernateLazyInitializer().getPersistentClass()
        : entity.getClass();
  }

  @Nullable Class<?> typeNamed(String entityName) {
    return byEntityName.get(entityName);
  }

  /** Returns the types whose rows or collections a table holds. */
  Set<Class<?>> typesIn(String table) {
    return byTable.getOrDefault(table.toLowerCase(Locale.ROOT), Set.of());
  }

  /** Returns the types that may hold an entity of a type without their own row saying so. */
  Stream<Class<?>> holdersOf(Class<?> type) {
    return lineOf(type).filter(holders::containsKey).flatMap(held -> holders.get(held).stream());
  }

  /** Tells whether a value is an entity that may hold another. Loads no proxy. */
  boolean mayHold(Object value, Object held) {
    Class<?> type = typeOf(value);
    return holdersOf(held.getClass())
        .anyMatch(
            holder ->
                holder.isAssignableFrom(type)
                    || (value instanceof HibernateProxy && type.isAssignableFrom(holder)));
  }

  /** Tells whether any edit may make an entity join a collection, which has a restriction. */
  boolean isHeldOnCondition(Object entity) {
    return lineOf(entity.getClass()).anyMatch(heldOnCondition::contains);
  }

  /** An embedded id that holds an entity is spelled differently once that entity is loaded. */
  boolean hasSteadyTag(Object entity) {
    return !withEntityInId.contains(typeOf(entity));
  }

  private static Stream<Class<?>> lineOf(Class<?> type) {
    return Stream.<Class<?>>iterate(type, each -> each != Object.class, Class::getSuperclass);
  }
}
