package dev.dollhouse.jsp;

import com.google.common.primitives.Primitives;
import com.google.common.reflect.TypeToken;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.read.Member;
import dev.dollhouse.internal.read.Members;
import jakarta.el.ELClass;
import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the getter, field or method that EL would use, so that a hit can call it directly. Its
 * methods return null if there is any doubt, and the read is then left to EL. Thread-safe.
 */
final class Accessors {
  /** Since version 6, EL reads a record by its components and not by getters. */
  private static final boolean READS_RECORDS = Frameworks.has("jakarta.el.RecordELResolver");

  private final Members members;
  private final Map<Name, Member> getters = new ConcurrentHashMap<>();
  private final Map<Name, List<Call>> methods = new ConcurrentHashMap<>();

  private record Name(Class<?> type, boolean isStatic, String name) {
    static Name of(Object target, String name) {
      return target instanceof ELClass type
          ? new Name(type.getKlass(), true, name)
          : new Name(target.getClass(), false, name);
    }
  }

  /** A method, and the types to convert its arguments to. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  record Call(Member member, Class<?>[] parameters) {}

  Accessors(Members members) {
    this.members = members;
  }

  @Nullable Member mapGetter(Object map) {
    return methodsOf(Name.of(map, "get")).stream()
        .filter(call -> Arrays.equals(call.parameters(), new Class<?>[] {Object.class}))
        .map(Call::member)
        .findFirst()
        .orElse(null);
  }

  /**
   * Returns the member that {@link #getter} has already found for this class and property, or null.
   */
  @Nullable Member knownGetter(Object target, String property) {
    return getters.get(Name.of(target, property));
  }

  @Nullable Member getter(Object target, String property) {
    if (target instanceof ResourceBundle || target instanceof Optional) {
      return null;
    }
    Name name = Name.of(target, property);
    // Misses are not cached: an unknown name is an error, and may be text from a visitor.
    Member found = name.isStatic() ? staticField(name) : beanGetter(name);
    if (found != null) {
      getters.put(name, found);
    }
    return found;
  }

  private @Nullable Member staticField(Name name) {
    return Arrays.stream(name.type().getFields())
        .filter(
            field -> field.getName().equals(name.name()) && Modifier.isStatic(field.getModifiers()))
        .findFirst()
        .map(field -> members.of(name.type(), field))
        .orElse(null);
  }

  private @Nullable Member beanGetter(Name name) {
    Class<?> type = name.type();
    try {
      Stream<Method> candidates =
          READS_RECORDS && type.isRecord()
              ? Arrays.stream(type.getRecordComponents())
                  .filter(component -> component.getName().equals(name.name()))
                  .map(RecordComponent::getAccessor)
              : Arrays.stream(Introspector.getBeanInfo(type).getPropertyDescriptors())
                  .filter(property -> property.getName().equals(name.name()))
                  .map(PropertyDescriptor::getReadMethod)
                  .filter(Objects::nonNull);
      return candidates.findFirst().map(getter -> memberOf(type, getter)).orElse(null);
    } catch (IntrospectionException e) {
      return null;
    }
  }

  /** Returns the only method with this many parameters, or else the one whose types fit exactly. */
  @Nullable Call method(Object target, String name, @Nullable Object[] arguments) {
    List<Call> fitting = new ArrayList<>(methodsOf(Name.of(target, name)));
    fitting.removeIf(call -> call.parameters().length != arguments.length);
    if (fitting.size() > 1) {
      fitting.removeIf(call -> !fitsExactly(call.parameters(), arguments));
    }
    return fitting.size() == 1 ? fitting.get(0) : null;
  }

  private static boolean fitsExactly(Class<?>[] parameters, @Nullable Object[] arguments) {
    for (int i = 0; i < parameters.length; i++) {
      Object argument = arguments[i];
      if (argument == null || argument.getClass() != Primitives.wrap(parameters[i])) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns all the methods with a name. Returns none if any of them cannot be called directly, as
   * with varargs, since EL must then choose.
   */
  private List<Call> methodsOf(Name name) {
    List<Call> known = methods.get(name);
    if (known != null) {
      return known;
    }
    List<Call> calls = new ArrayList<>();
    boolean leftToEl = false;
    for (Method method : name.type().getMethods()) {
      if (method.getName().equals(name.name())
          && calls.stream()
              .noneMatch(call -> Arrays.equals(call.parameters(), method.getParameterTypes()))) {
        boolean plain =
            !method.isVarArgs() && Modifier.isStatic(method.getModifiers()) == name.isStatic();
        Member member = plain ? memberOf(name.type(), method) : null;
        if (member != null) {
          calls.add(new Call(member, method.getParameterTypes()));
        }
        leftToEl |= member == null;
      }
    }
    if (leftToEl || !calls.isEmpty()) {
      methods.put(name, leftToEl ? List.of() : List.copyOf(calls));
    }
    return leftToEl ? List.of() : calls;
  }

  /** EL calls a method only through a public class or interface that has it. */
  private @Nullable Member memberOf(Class<?> type, Method method) {
    boolean reachable =
        TypeToken.of(type).getTypes().rawTypes().stream()
            .filter(each -> Modifier.isPublic(each.getModifiers()))
            .flatMap(each -> Arrays.stream(each.getMethods()))
            .anyMatch(
                each ->
                    each.getName().equals(method.getName())
                        && Arrays.equals(each.getParameterTypes(), method.getParameterTypes()));
    return reachable ? members.of(type, method) : null;
  }
}
