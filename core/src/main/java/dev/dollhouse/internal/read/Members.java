package dev.dollhouse.internal.read;

import com.google.common.reflect.TypeToken;
import dev.dollhouse.internal.key.Shape;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Member.Signature;
import dev.dollhouse.internal.read.Operation.Kind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Calendar;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes the {@link Member} for a method or field, and works out its {@link Kind}. The kind decides
 * whether a lookup may call it freely, as it may a plain getter.
 */
public final class Members {
  private static final Pattern PROPERTY = Pattern.compile("(?:get|is)(\\p{Lu})(.*)");

  /** The methods of the JDK's containers that change nothing. */
  private static final Set<String> LOOKS =
      Set.of(
          "size",
          "isEmpty",
          "get",
          "getFirst",
          "getLast",
          "getOrDefault",
          "contains",
          "containsKey",
          "indexOf",
          "keySet",
          "values",
          "entrySet",
          "subList",
          "getKey",
          "getValue",
          "isPresent",
          "orElse");

  private static final Set<String> LOOP_STATUSES =
      Set.of("LoopStatus", "IterationStatusVar", "LoopTagStatus");

  private static final Set<String> CLOCKS = Set.of("now", "currentTimeMillis", "getInstance");

  private final Shapes shapes;
  private final Map<List<Object>, Optional<Member>> known = new ConcurrentHashMap<>();
  private final PlainGetters getters = new PlainGetters();

  public Members(Shapes shapes) {
    this.shapes = shapes;
  }

  /**
   * Returns the operation that calls a public method, or null if this library may not call it.
   *
   * @param type the exact class of the object, or the class that a static method is called on
   */
  public @Nullable Member of(Class<?> type, Method method) {
    return known
        .computeIfAbsent(List.of(type, Signature.of(method)), unused -> make(type, method))
        .orElse(null);
  }

  /** Like {@link #of(Class, Method)}, for a public field. */
  public @Nullable Member of(Class<?> type, Field field) {
    return known
        .computeIfAbsent(List.of(type, Signature.of(field)), unused -> make(field))
        .orElse(null);
  }

  private static Optional<Member> make(Field field) {
    try {
      var unused = field.trySetAccessible();
      MethodHandle handle =
          withTarget(MethodHandles.lookup().unreflectGetter(field), field.getModifiers());
      String name = field.getName();
      return Optional.of(new Member(Signature.of(field), name, Kind.STATE, name, handle));
    } catch (IllegalAccessException e) {
      return Optional.empty();
    }
  }

  private Optional<Member> make(Class<?> type, Method method) {
    // A public method of a hidden class, such as the JDK's lists, is called through its interface.
    for (Class<?> owner : TypeToken.of(type).getTypes().rawTypes()) {
      try {
        Method declared = owner.getMethod(method.getName(), method.getParameterTypes());
        if (declared.trySetAccessible()) {
          MethodHandle handle = MethodHandles.lookup().unreflect(declared);
          String field = getters.fieldOf(type, method);
          return Optional.of(
              new Member(
                  Signature.of(method),
                  labelOf(method, field),
                  field != null ? Kind.STATE : kindOf(type, method),
                  field,
                  withTarget(handle, method.getModifiers())));
        }
      } catch (NoSuchMethodException | IllegalAccessException e) {
        // Another supertype may have it.
      }
    }
    return Optional.empty();
  }

  private static MethodHandle withTarget(MethodHandle handle, int modifiers) {
    return Modifier.isStatic(modifiers)
        ? MethodHandles.dropArguments(handle.asFixedArity(), 0, Object.class)
        : handle;
  }

  private static String labelOf(Method method, @Nullable String field) {
    Matcher property = PROPERTY.matcher(method.getName());
    if (method.getParameterCount() == 0 && property.matches()) {
      return property.group(1).toLowerCase(Locale.ROOT) + property.group(2);
    }
    return method.getName() + (method.getName().equals(field) ? "" : "()");
  }

  private Kind kindOf(Class<?> type, Method method) {
    Shape shape = shapes.of(type);
    boolean ofJdk = Shapes.isJdk(method.getDeclaringClass());
    String name = method.getName();
    if (Modifier.isStatic(method.getModifiers())) {
      boolean ofTime =
          type.getName().startsWith("java.time.") || type == System.class || type == Calendar.class;
      boolean computes =
          type == Math.class
              ? !name.equals("random")
              : shape.isConstant() && !name.startsWith("random") && !name.startsWith("get");
      return ofTime && CLOCKS.contains(name)
          ? Kind.CLOCK
          : ofJdk && computes ? Kind.FUNCTION : Kind.CODE;
    } else if (shape.isConstant()) {
      return ofJdk ? Kind.FUNCTION : Kind.CODE;
    }
    if (TypeToken.of(type).getTypes().rawTypes().stream()
        .anyMatch(each -> LOOP_STATUSES.contains(each.getSimpleName()))) {
      return Kind.STATE;
    }
    boolean container =
        switch (shape.kind()) {
          case COLLECTION, MAP, MAP_ENTRY, OPTIONAL -> true;
          case LAZY -> Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
          default -> false;
        };
    return (container && LOOKS.contains(name)) || name.equals("getClass") ? Kind.STATE : Kind.CODE;
  }
}
