package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Calls a method or reads a field through a method handle. The first argument is the object, or the
 * class for a static member. {@link Members} makes them, one for each class and member.
 */
public final class Member implements Operation, Portable {
  private final Signature signature;
  private final String id;
  private final String label;
  private final Kind kind;
  private final @Nullable String field;

  /**
   * Its one parameter is the object if the member takes no arguments, and else an array of the
   * object and the arguments.
   */
  private final MethodHandle handle;

  private final int arity;

  /**
   * Identifies a member without its class, so that another node can find it on its own object.
   *
   * @param parameters null for a field
   */
  record Signature(String name, @Nullable List<Class<?>> parameters, boolean isStatic)
      implements Portable.Form {
    static Signature of(Method method) {
      return new Signature(
          method.getName(),
          List.of(method.getParameterTypes()),
          Modifier.isStatic(method.getModifiers()));
    }

    static Signature of(Field field) {
      return new Signature(field.getName(), null, Modifier.isStatic(field.getModifiers()));
    }

    @Override
    public Member restore(Place place) throws ReflectiveOperationException {
      Object target = requireNonNull(place.target());
      Class<?> type = isStatic ? (Class<?>) target : target.getClass();
      return requireNonNull(
          parameters == null
              ? place.members().of(type, type.getField(name))
              : place
                  .members()
                  .of(type, type.getMethod(name, parameters.toArray(Class<?>[]::new))));
    }
  }

  Member(
      Signature signature, String label, Kind kind, @Nullable String field, MethodHandle handle) {
    this.signature = signature;
    this.id = signature.name() + Objects.toString(signature.parameters(), "");
    this.label = label;
    this.kind = kind;
    this.field = field;
    this.arity = handle.type().parameterCount();
    MethodHandle generic = handle.asFixedArity().asType(MethodType.genericMethodType(arity));
    this.handle =
        arity == 1
            ? generic
            : generic.asSpreader(Object[].class, arity).asType(MethodType.genericMethodType(1));
  }

  @Override
  public Kind kind() {
    return kind;
  }

  /** Returns the name of the field if this is a field or a plain getter, and else null. */
  public @Nullable String field() {
    return field;
  }

  @Nullable MethodHandle getter() {
    return arity == 1 ? handle : null;
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) throws Exception {
    return invoke(handle, arity == 1 ? arguments[0] : arguments);
  }

  static @Nullable Object invoke(MethodHandle handle, @Nullable Object argument) throws Exception {
    try {
      return (Object) handle.invokeExact(argument);
    } catch (Exception | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new UndeclaredThrowableException(e);
    }
  }

  @Override
  public String describe(List<String> arguments) {
    String rest = String.join(", ", arguments.subList(1, arguments.size()));
    return arguments.get(0) + '.' + label.replace("()", '(' + rest + ')');
  }

  @Override
  public Form portable(Source source) {
    return signature;
  }

  @Override
  public String toString() {
    return id;
  }
}
