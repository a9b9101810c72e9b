package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNullElse;

import jakarta.el.ELContext;
import jakarta.el.ELResolver;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The EL resolvers that the application added. A read that any of them handles has to go through EL
 * on a hit too, so this class finds out which reads those are.
 */
final class ApplicationResolvers {
  private final List<ELResolver> resolvers = new CopyOnWriteArrayList<>();

  /** The pairs of class and member that a resolver has handled. */
  private final Set<List<Object>> taken = ConcurrentHashMap.newKeySet();

  void add(ELResolver resolver) {
    resolvers.add(resolver);
  }

  /** The value that a resolver gave, which may be null. */
  record Answer(@Nullable Object value) {}

  boolean isEmpty() {
    return resolvers.isEmpty();
  }

  /** Tells whether a resolver has handled this member of this class before. */
  boolean hasTaken(Object base, Object member) {
    return !isEmpty() && taken.contains(keyOf(base, member));
  }

  /** Offers a read to each resolver, and returns null if none handles it. */
  @Nullable Answer offer(
      ELContext context, Object base, Object member, Function<ELResolver, @Nullable Object> read) {
    for (ELResolver resolver : resolvers) {
      context.setPropertyResolved(false);
      Object value = read.apply(resolver);
      if (context.isPropertyResolved()) {
        taken.add(keyOf(base, member));
        return new Answer(value);
      }
    }
    return null;
  }

  boolean convertsItself(ELContext context, @Nullable Object value, Class<?> type) {
    if (isEmpty()) {
      return false;
    }
    Object base = requireNonNullElse(value, Void.class);
    return hasTaken(base, type)
        || offer(context, base, type, each -> each.convertToType(context, value, type)) != null;
  }

  /**
   * All keys of a map count as one member, and so do all indexes of a list. That keeps {@code
   * taken} bounded.
   */
  private static List<Object> keyOf(Object base, Object member) {
    boolean open = base instanceof Map || !(member instanceof String || member instanceof Class);
    return List.of(base.getClass(), open ? "" : member);
  }
}
