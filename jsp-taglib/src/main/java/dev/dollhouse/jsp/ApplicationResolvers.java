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

/** Finds out whether the resolvers that the application added take over a read from EL's own. */
final class ApplicationResolvers {
  private final List<ELResolver> resolvers = new CopyOnWriteArrayList<>();

  /** The classes and members that one of them has taken. */
  private final Set<List<Object>> taken = ConcurrentHashMap.newKeySet();

  void add(ELResolver resolver) {
    resolvers.add(resolver);
  }

  /** What a resolver gave. */
  record Answer(@Nullable Object value) {}

  boolean isEmpty() {
    return resolvers.isEmpty();
  }

  /** Tells whether one of them has taken this member of this class before. */
  boolean hasTaken(Object base, Object member) {
    return !isEmpty() && taken.contains(keyOf(base, member));
  }

  /** Offers them a read, and returns null if none takes it. */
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

  /** The keys of a map and the indexes of a list count as one member, or there would be no end. */
  private static List<Object> keyOf(Object base, Object member) {
    boolean open = base instanceof Map || !(member instanceof String || member instanceof Class);
    return List.of(base.getClass(), open ? "" : member);
  }
}
