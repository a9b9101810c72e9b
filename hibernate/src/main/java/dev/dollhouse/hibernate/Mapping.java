package dev.dollhouse.hibernate;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.proxy.HibernateProxy;
import org.hibernate.service.Service;
import org.jspecify.annotations.Nullable;

/**
 * What is needed of the entities' mapping. {@link MappingReader} fills it, and it never changes
 * after that. Tables and columns are in lower case.
 */
final class Mapping implements Service {
  /**
   * The root of each entity's hierarchy by the entity's name, and each collection's by its role.
   */
  final Map<String, Class<?>> byName = new HashMap<>();

  /** For each table, the types whose rows or collections it holds. */
  final SetMultimap<String, Class<?>> types = HashMultimap.create();

  final SetMultimap<String, Dependent> dependents = HashMultimap.create();

  /** For each table, the classes of the entities and collections that Hibernate writes to it. */
  final SetMultimap<String, Class<?>> writers = HashMultimap.create();

  /** For each type, those that hold it by a foreign key which is not in their own row. */
  final SetMultimap<Class<?>, Class<?>> owners = HashMultimap.create();

  final SetMultimap<Class<?>, Holder> holders = HashMultimap.create();

  /** For each entity class, the class of its id. One whose id holds an entity has none. */
  final Map<Class<?>, Class<?>> idTypes = new HashMap<>();

  /** The types with a cached collection whose key is not their id. */
  final Set<Class<?>> cachedByOtherKey = new HashSet<>();

  static Mapping of(SessionFactoryImplementor factory) {
    return factory.getServiceRegistry().requireService(Mapping.class);
  }

  /**
   * Returns an entity's class, or the declared one behind a proxy, of which it may be a subtype.
   */
  static Class<?> typeOf(Object entity) {
    return entity instanceof HibernateProxy proxy
        ? proxy.getHibernateLazyInitializer().getPersistentClass()
        : entity.getClass();
  }

  /** Tells whether a value is an entity that may be of a type. Loads no proxy. */
  static boolean mayBe(Object value, Class<?> type) {
    Class<?> own = typeOf(value);
    return type.isAssignableFrom(own)
        || (value instanceof HibernateProxy && own.isAssignableFrom(type));
  }

  /** Returns null for an entity that is only a map, as those of Envers are. */
  @Nullable Class<?> typeNamed(String entityNameOrRole) {
    return byName.get(entityNameOrRole);
  }

  /** Tells whether a value is an entity that may hold another. Loads no proxy. */
  boolean mayHold(Object value, Object held) {
    return lineOf(held, owners).anyMatch(owner -> mayBe(value, owner));
  }

  Stream<Holder> holdersOf(Object entity) {
    return lineOf(entity, holders);
  }

  /** Tells whether Hibernate's events tell of all that its own writes to a table do to a type. */
  boolean isReported(String table, Dependent dependent) {
    return dependent.reportedBy() != null
        && dependents.containsEntry(table, dependent)
        && writers.get(table).stream().allMatch(dependent.reportedBy()::equals);
  }

  /** An embedded id that holds an entity is spelled differently once that entity is loaded. */
  boolean hasSteadyTag(Class<?> type) {
    return idTypes.containsKey(type);
  }

  /** Returns what a map has for an entity's class and its superclasses. */
  private static <T> Stream<T> lineOf(Object entity, SetMultimap<Class<?>, T> map) {
    return Stream.<Class<?>>iterate(
            entity.getClass(), each -> each != Object.class, Class::getSuperclass)
        .filter(map::containsKey)
        .flatMap(each -> map.get(each).stream());
  }
}
