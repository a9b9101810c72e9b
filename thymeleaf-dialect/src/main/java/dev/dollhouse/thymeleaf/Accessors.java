package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.primitives.Primitives;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Member;
import dev.dollhouse.internal.read.Members;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Operation.Kind;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IContext;
import org.thymeleaf.standard.expression.StandardExpressionExecutionContext;

/**
 * Chooses the {@link Operation} that repeats a property read, a method call or an index on a hit.
 *
 * <p>If SpEL or OGNL could only mean one Java member, the operation calls that member directly,
 * which is many times faster. Otherwise it is an {@link EngineCall}.
 */
final class Accessors {
  /** The properties for which OGNL asks the map itself: {@code map.size} is not the key "size". */
  private static final Set<String> OF_MAPS = Set.of("size", "keys", "keySet", "values", "isEmpty");

  private static final Map<String, Method> OF_COLLECTIONS =
      Maps.toMap(
          Set.of("size", "isEmpty"),
          name -> named(Collection.class, Set.of(name), 0, false).get(0));

  private final Shapes shapes;
  private final Members members;

  Accessors(Engine engine) {
    this.shapes = engine.shapes();
    this.members = engine.members();
  }

  /** Tells whether an access such as {@code prices.apple} looks up a key in an unsorted JDK map. */
  boolean isMapValue(Node.Access access, @Nullable Object target) {
    return !access.isCall()
        && access.name() != null
        && target instanceof Map<?, ?> map
        && Shapes.isJdk(map.getClass())
        && !(map instanceof SortedMap)
        && !OF_MAPS.contains(access.name());
  }

  /**
   * Returns {@code List.size} for {@code #lists.size(list)}, and likewise for {@code isEmpty} and
   * {@code #sets}. Returns null for any other call.
   */
  @Nullable Member ofCollection(String helper, @Nullable String method, @Nullable Object argument) {
    boolean fits =
        helper.equals("lists")
            ? argument instanceof List
            : helper.equals("sets") && argument instanceof Set;
    Method own = fits && method != null ? OF_COLLECTIONS.get(method) : null;
    return own == null ? null : members.of(requireNonNull(argument).getClass(), own);
  }

  /**
   * Returns the operation for an access. It holds for all operands of the same classes as these.
   */
  Operation of(
      Node.Access access, @Nullable Object[] values, StandardExpressionExecutionContext mode) {
    Object target = values[0];
    boolean isStatic = !access.form().startsWith("{0}");
    Class<?> type = isStatic ? (Class<?>) target : target == null ? null : target.getClass();
    String name = access.name();
    Member member =
        type == null || name == null || (target instanceof Class && !isStatic)
            ? null
            : access.isCall()
                ? method(type, name, values, isStatic)
                : property(type, name, isStatic);
    Kind known =
        access.operands().get(0) instanceof Node.Helper helper && name != null
            ? Helpers.kindOf(helper.name(), name, hasOnlyPlainValues(values))
            : null;
    if (member != null) {
      // A function that is given an object may call the object's code: String.valueOf(product)
      // calls toString.
      known =
          known == null && member.kind() == Kind.FUNCTION && !hasOnlyPlainValues(values)
              ? Kind.CODE
              : known;
      return known == null ? member : new ViewOperations.Known(member, known);
    }
    boolean looksUp =
        target != null && !access.isCall() && shapes.isContainer(target) && hasOnlyScalars(values);
    return new EngineCall(
        access.form(), known != null ? known : looksUp ? Kind.STATE : Kind.CODE, true, mode);
  }

  /** Tells whether all arguments are scalars. {@code values[0]} is the target, and is skipped. */
  private boolean hasOnlyScalars(@Nullable Object[] values) {
    return Arrays.stream(values).skip(1).allMatch(shapes::isScalar);
  }

  /**
   * Like {@link #hasOnlyScalars}, but refuses enums, whose {@code toString} may be the
   * application's code.
   */
  private boolean hasOnlyPlainValues(@Nullable Object[] values) {
    return hasOnlyScalars(values)
        && Arrays.stream(values).skip(1).noneMatch(Enum.class::isInstance);
  }

  private @Nullable Member property(Class<?> type, String name, boolean isStatic) {
    if (Stream.of(Map.class, Collection.class, Iterator.class, Enumeration.class, IContext.class)
        .anyMatch(special -> special.isAssignableFrom(type))) {
      return null;
    }
    String suffix = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    List<Method> getters = named(type, Set.of("get" + suffix, "is" + suffix), 0, isStatic);
    List<Method> plain = named(type, Set.of(name), 0, isStatic);
    List<Field> fields =
        Arrays.stream(type.getFields())
            .filter(
                field ->
                    field.getName().equals(name)
                        && Modifier.isStatic(field.getModifiers()) == isStatic)
            .toList();
    if (getters.size() == 1 && !isStatic) {
      Method getter = getters.get(0);
      boolean isGetter =
          getter.getName().startsWith("get")
              || Primitives.unwrap(getter.getReturnType()) == boolean.class;
      Member member = isGetter ? members.of(type, getter) : null;
      return member != null
              && plain.stream().allMatch(other -> isSame(member, members.of(type, other)))
          ? member
          : null;
    } else if (!getters.isEmpty() || plain.size() + fields.size() != 1) {
      return null;
    }
    return plain.isEmpty() ? members.of(type, fields.get(0)) : members.of(type, plain.get(0));
  }

  /**
   * Tells whether two members return the same field, as a record's {@code name()} and {@code
   * getName()} may. If so, it does not matter which of them the expression means.
   */
  private static boolean isSame(Member getter, @Nullable Member other) {
    return other != null && getter.field() != null && getter.field().equals(other.field());
  }

  private @Nullable Member method(
      Class<?> type, String name, @Nullable Object[] values, boolean isStatic) {
    List<Method> all = named(type, Set.of(name), values.length - 1, isStatic);
    List<Method> fitting =
        all.stream().filter(method -> takes(method, values, all.size() == 1)).toList();
    return fitting.size() == 1 && !fitting.get(0).isVarArgs()
        ? members.of(type, fitting.get(0))
        : null;
  }

  /** Returns the public methods with these names, without the bridges of covariant overrides. */
  private static List<Method> named(
      Class<?> type, Set<String> names, int parameters, boolean isStatic) {
    Map<List<?>, Method> found = new HashMap<>();
    for (Method method : type.getMethods()) {
      if (names.contains(method.getName())
          && method.getParameterCount() == parameters
          && Modifier.isStatic(method.getModifiers()) == isStatic) {
        found.merge(
            List.of(method.getName(), List.of(method.getParameterTypes())),
            method,
            (one, other) -> one.isBridge() ? other : one);
      }
    }
    return List.copyOf(found.values());
  }

  /**
   * Tells whether a method accepts the values with no conversion.
   *
   * @param alone whether it has no overload with as many parameters, so that an int may be widened
   *     to a long
   */
  private static boolean takes(Method method, @Nullable Object[] values, boolean alone) {
    Class<?>[] types = method.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      Object value = values[i + 1];
      boolean fits =
          value == null
              ? !types[i].isPrimitive() && types[i] != Optional.class
              : Primitives.wrap(types[i]).isInstance(value)
                  || (alone && types[i] == long.class && value instanceof Integer);
      // SpEL converts the items of a collection to the type that the parameter declares.
      boolean converted =
          (value instanceof Collection || value instanceof Map) && declaresScalarItems(method, i);
      if (!fits || converted) {
        return false;
      }
    }
    return true;
  }

  private static boolean declaresScalarItems(Method method, int parameter) {
    return method.getGenericParameterTypes()[parameter] instanceof ParameterizedType generic
        && Arrays.stream(generic.getActualTypeArguments())
            .anyMatch(
                item ->
                    item instanceof Class<?> type
                        && type != Object.class
                        && (Shapes.isJdk(type) || type.isEnum()));
  }

  static boolean isOfMap(String property) {
    return OF_MAPS.contains(property);
  }
}
