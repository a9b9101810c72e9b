package dev.dollhouse.internal.key;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.hibernate.Hibernate;
import org.hibernate.proxy.HibernateProxy;
import org.hibernate.proxy.LazyInitializer;
import org.jspecify.annotations.Nullable;

/** Looks inside Hibernate's proxies and collections without loading them. */
final class Lazy {
  private Lazy() {}

  /** Tells by name, so that the rest of this class runs only where Hibernate is present. */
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

  record Reference(Class<?> type, Object id) {}
}
