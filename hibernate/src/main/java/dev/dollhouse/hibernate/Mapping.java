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
 * The parts of Hibernate's mapping that purging needs. {@link MappingReader} fills it in, and it
 * never changes after that. Tables and columns are in lower case.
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

  /** For each type, the types that hold it through a foreign key outside the holder's own row. */
  final SetMultimap<Class<?>, Class<?>> owners = HashMultimap.create();

  final SetMultimap<Class<?>, Holder> holders = HashMultimap.create();

  /**
   * For each entity class, the class of its id. An entity whose id contains another entity is left
   * out.
   */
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
    return ofClassAndSuperclasses(held, owners).anyMatch(owner -> mayBe(value, owner));
  }

  Stream<Holder> holdersOf(Object entity) {
    return ofClassAndSuperclasses(entity, holders);
  }

  /**
   * Tells whether Hibernate's events cover a rule for all of its own writes to a table, so that the
   * SQL of those writes can be ignored.
   */
  boolean isReported(String table, Dependent dependent) {
    return dependent.reportedBy() != null
        && dependents.containsEntry(table, dependent)
        && writers.get(table).stream().allMatch(dependent.reportedBy()::equals);
  }

  /**
   * Tells whether an entity's tag stays the same while it loads. It does not if an embedded id
   * contains another entity, whose text changes once that is loaded.
   */
  boolean hasStableTag(Class<?> type) {
    return idTypes.containsKey(type);
  }

  /** Returns what a map has for an entity's class and its superclasses. */
  private static <T> Stream<T> ofClassAndSuperclasses(Object entity, SetMultimap<Class<?>, T> map) {
    return Stream.<Class<?>>iterate(
            entity.getClass(), each -> each != Object.class, Class::getSuperclass)
        .filter(map::containsKey)
        .flatMap(each -> map.get(each).stream());
  }
}
