package dev.dollhouse.internal.key;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.hibernate.Hibernate;
import org.hibernate.collection.spi.PersistentCollection;
import org.hibernate.proxy.HibernateProxy;
import org.hibernate.proxy.LazyInitializer;
import org.jspecify.annotations.Nullable;

/** Looks inside Hibernate's proxies and collections without loading them. */
public final class Lazy {
  private Lazy() {}

  /**
   * Tells whether a class is a Hibernate proxy or collection. It compares names, so it works
   * without Hibernate, which the other methods need.
   */
  static boolean isLazyType(Set<String> supertypes) {
    return supertypes.contains("org.hibernate.proxy.HibernateProxy")
        || supertypes.contains("org.hibernate.collection.spi.PersistentCollection");
  }

  /** Returns the entity or elements behind a lazy value, or null if they are not loaded. */
  static @Nullable Object loaded(Object lazy) {
    if (!Hibernate.isInitialized(lazy)) {
      return null;
    } else if (lazy instanceof HibernateProxy) {
      return Hibernate.unproxy(lazy);
    }
    return lazy instanceof Map<?, ?> map
        ? new LinkedHashMap<>(map)
        : new ArrayList<>((Collection<?>) lazy);
  }

  /** Returns the type and id of a proxy's entity, or null for a collection. */
  static @Nullable Reference reference(Object lazy) {
    if (lazy instanceof HibernateProxy proxy) {
      LazyInitializer initializer = proxy.getHibernateLazyInitializer();
      return new Reference(initializer.getPersistentClass(), initializer.getInternalIdentifier());
    }
    return null;
  }

  public static boolean isLoaded(Object lazy) {
    return Hibernate.isInitialized(lazy);
  }

  /**
   * Returns what Hibernate would load a value by: a type and an id, or a role and an owner's id.
   */
  static List<@Nullable Object> address(Object lazy) {
    if (lazy instanceof PersistentCollection<?> collection) {
      return Arrays.asList(collection.getRole(), collection.getKey());
    }
    Reference reference = requireNonNull(reference(lazy));
    return Arrays.asList(reference.type().getName(), reference.id());
  }

  /** Returns the entity behind a loaded proxy, or a collection itself. */
  static Object unproxy(Object lazy) {
    return Hibernate.unproxy(lazy);
  }

  record Reference(Class<?> type, Object id) {}
}
