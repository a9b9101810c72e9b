package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Source;
import jakarta.el.ELClass;
import jakarta.el.ELContext;
import jakarta.el.ELResolver;
import jakarta.el.PropertyNotFoundException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has EL's resolver read a property or call a method. Its arguments are the object, the name, and
 * those of the call.
 *
 * @param isStatic whether the object is the class that a static member is of
 */
record ResolverRead(boolean isCall, boolean isStatic, Kind kind) implements Operation {
  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    Object target = requireNonNull(arguments[0]);
    return resolve(
        BlockContext.elContextOf(source),
        isCall,
        isStatic ? new ELClass((Class<?>) target) : target,
        Arrays.copyOfRange(arguments, 1, arguments.length));
  }

  /**
   * Reads a property or calls a method through EL's resolver.
   *
   * @param rest the name of the member, followed by the arguments of a call
   */
  static @Nullable Object resolve(
      ELContext context, boolean isCall, Object base, @Nullable Object[] rest) {
    context.setPropertyResolved(false);
    Object value = ask(context.getELResolver(), context, isCall, base, rest);
    if (!context.isPropertyResolved()) {
      throw new PropertyNotFoundException(
          "No ELResolver knows `" + rest[0] + "` of a " + base.getClass().getName());
    }
    return value;
  }

  static @Nullable Object ask(
      ELResolver resolver,
      ELContext context,
      boolean isCall,
      Object base,
      @Nullable Object[] rest) {
    if (!isCall) {
      return resolver.getValue(context, base, rest[0]);
    }
    @Nullable Object[] arguments = Arrays.copyOfRange(rest, 1, rest.length);
    @Nullable Class<?>[] types = new Class<?>[arguments.length];
    for (int i = 0; i < types.length; i++) {
      Object argument = arguments[i];
      types[i] = argument == null ? null : argument.getClass();
    }
    return resolver.invoke(context, base, rest[0], types, arguments);
  }

  @Override
  public String describe(List<String> arguments) {
    String name = arguments.get(1);
    String member =
        name.matches("'\\w+'") ? '.' + name.substring(1, name.length() - 1) : '[' + name + ']';
    String rest = String.join(", ", arguments.subList(2, arguments.size()));
    return arguments.get(0) + member + (isCall ? '(' + rest + ')' : "");
  }
}
