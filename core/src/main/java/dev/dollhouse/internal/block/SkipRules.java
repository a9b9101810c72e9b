package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.reflect.TypeToken;
import dev.dollhouse.internal.key.Shape;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Member;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Operation.Kind;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.read.Service;
import dev.dollhouse.internal.read.TraceWriter;
import dev.dollhouse.internal.store.Input;
import java.security.Principal;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a hit repeats a read and, if it does not, why that is safe.
 *
 * <p>A read is repeated by default. It is skipped if it reads the clock, a model, an association
 * that is not loaded, something that {@code ignore} names, or the result of another skipped read. A
 * block that varies by user or session also skips its calls of services. The {@link Origin} of the
 * result says which rule applied.
 */
final class SkipRules {
  private final Shapes shapes;
  private final Environment environment;
  private final RequestState state;
  private final Scope scope;
  private final TraceWriter writer;
  private final Set<String> ignore;
  private final boolean personal;
  private final Set<Operation> loadingGetters;
  private Set<Operation> unrepeatable = Set.of();

  /** The names that {@code ignore} has matched in this render. Null outside dev mode. */
  final @Nullable Set<String> ignoredNames;

  SkipRules(
      Engine engine, RequestState state, Scope scope, @Nullable Block block, TraceWriter writer) {
    this.shapes = engine.shapes;
    this.environment = engine.environment();
    this.state = state;
    this.scope = scope;
    this.writer = writer;
    this.ignoredNames = engine.inspector == null ? null : new HashSet<>();
    this.ignore = block == null ? Set.of() : block.ignore;
    this.loadingGetters = block == null ? Set.of() : block.loadingGetters;
    this.personal = block != null && block.isPersonal;
  }

  private boolean maySkipCalls() {
    return personal || !ignore.isEmpty();
  }

  void neverRepeat(Operation operation) {
    unrepeatable = unrepeatable.isEmpty() ? new HashSet<>() : unrepeatable;
    unrepeatable.add(operation);
  }

  boolean isUnrepeatable(Operation operation) {
    return operation.kind() == Kind.CODE
        && (unrepeatable.contains(operation) || loadingGetters.contains(operation));
  }

  boolean ignores(String name) {
    boolean ignores = !ignore.isEmpty() && (ignore.contains("*") || ignore.contains(name));
    if (ignores && ignoredNames != null) {
      ignoredNames.add(name);
    }
    return ignores;
  }

  /**
   * Tells whether {@code ignore} covers a variable. It never covers a scoped bean, which belongs to
   * one visitor.
   */
  boolean ignores(Input input, @Nullable Object value) {
    if (ignore.isEmpty() || !input.kind().isIgnorable()) {
      return false;
    } else if (value != null && environment.isScoped(value)) {
      return false;
    } else if (input.kind() == Input.Kind.SELECTION && value != null && !ignore.contains("*")) {
      return state.unwatched(
          () -> ignore.stream().anyMatch(name -> scope.read(Input.variable(name)) == value));
    }
    // Where beans are variables, the name that another template engine gives a bean counts too.
    return ignores(input.variable())
        || (ignore.contains('@' + input.variable())
            && (value == null || environment.isService(value)));
  }

  /** Tells whether a value is a bean, a helper or a class, which is the same on every request. */
  boolean isService(Result result) {
    Object value = result.value();
    if (result.operation() instanceof Service) {
      return true;
    } else if (value instanceof Class) {
      return result.origin() == Origin.CONSTANT;
    }
    return result.input() != null
        && !shapes.isScalar(value)
        && environment.isService(requireNonNull(value));
  }

  boolean isScoped(Result result) {
    Object value = result.value();
    return (result.operation() instanceof Service service && service.isScoped())
        || (value != null && environment.isScoped(value));
  }

  /**
   * Tells whether a block that varies by user calls a method on a variable that may be a service
   * which no framework manages. The caller treats the variable as a service if it has no key.
   */
  boolean mayBePersonalService(Operation operation, Result[] arguments) {
    if (!personal || operation.kind() != Kind.CODE || !(operation instanceof Member)) {
      return false;
    }
    Result target = arguments[0];
    Input input = target.input();
    Object value = target.value();
    return input != null
        && input.kind() != Input.Kind.SESSION_ATTRIBUTE
        && value != null
        && shapes.of(value.getClass()).kind() != Shape.Kind.ENTITY
        && !(value instanceof Principal)
        && !scope.isLocal(input)
        && !isScoped(target);
  }

  Origin originOf(Operation operation, Result[] arguments) {
    Kind kind = operation.kind();
    if (kind == Kind.CLOCK) {
      return Origin.CLOCK;
    } else if (isUnrepeatable(operation)) {
      return Origin.SKIPPED;
    }
    Origin skipped = null;
    boolean repeatable = true;
    boolean takesObject = false;
    boolean takesOnlyValues = true;
    for (int i = 0; i < arguments.length; i++) {
      Result argument = arguments[i];
      Origin own = skipFor(operation, argument, i == 0 && operation.hasTarget());
      skipped =
          own == null || skipped == null
              ? (own == null ? skipped : own)
              : Comparators.max(own, skipped);
      repeatable &= canRepeat(argument);
      boolean object = argument.origin() == Origin.REPEATED && !shapes.isScalar(argument.value());
      takesObject |= object && own == null;
      takesOnlyValues &= !object;
    }
    if (skipped == null) {
      return !repeatable
          ? Origin.SKIPPED
          : kind == Kind.FUNCTION && takesOnlyValues ? Origin.COMPUTED : Origin.REPEATED;
    }
    // In `p.isLikedBy(me)`, repeating the call makes two entries, and keying `me` one for each
    // user.
    boolean worthRepeating =
        (skipped == Origin.MODEL && takesObject)
            || (skipped == Origin.UNLOADED
                && (takesObject || mayReadTransient(operation, arguments)));
    return worthRepeating && repeatable ? Origin.REPEATED : skipped;
  }

  private boolean canRepeat(Result argument) {
    return writer.canRepeat(argument)
        && !(argument.origin().isHidden() && state.holdsPlaceholder(argument.value()));
  }

  /** Returns why an argument makes a read one to skip, or null if it does not. */
  private @Nullable Origin skipFor(Operation operation, Result argument, boolean isTarget) {
    boolean code = operation.kind() == Kind.CODE;
    Object value = argument.value();
    if (code && !isTarget) {
      // An argument alone is no reason to skip a call, which may depend on anything else too. The
      // exception is an operation without a target: any argument that is ignored, or a skipped
      // service, makes it one to skip.
      boolean excused =
          !operation.hasTarget()
              && (argument.origin() == Origin.IGNORED || skipForService(argument, true) != null);
      return excused ? Origin.SKIPPED : null;
    } else if (argument.origin().isHidden()) {
      return argument.origin();
    } else if (value == null || value instanceof String) {
      return null;
    } else if (writer.wasUnloaded(argument)) {
      return Origin.UNLOADED;
    } else if (isTarget && argument.origin() == Origin.REPEATED && shapes.isModel(value)) {
      return Origin.MODEL;
    }
    return isTarget ? skipForService(argument, code) : null;
  }

  private @Nullable Origin skipForService(Result target, boolean code) {
    if (!maySkipCalls() || !isService(target) || isScoped(target)) {
      return null;
    } else if (namesOf(target).anyMatch(this::ignores)) {
      return Origin.IGNORED;
    }
    return personal && code ? Origin.SKIPPED : null;
  }

  private static Stream<String> namesOf(Result service) {
    Class<?> type =
        service.value() instanceof Class<?> own
            ? own
            : service.value() == null ? Void.class : service.value().getClass();
    // A proxy counts by the class or the interfaces that it stands for.
    Stream<String> classes =
        TypeToken.of(type).getTypes().rawTypes().stream()
            .flatMap(each -> Stream.of(each.getName(), each.getSimpleName()));
    return service.operation() instanceof Service named
        ? Stream.concat(Stream.of(named.name(), named.name().replaceFirst("^[@#]", "")), classes)
        : classes;
  }

  /**
   * Tells whether a read may use an entity's transient field. The controller may have set that
   * field on an entity that an unloaded association also leads to.
   */
  private boolean mayReadTransient(Operation operation, Result[] arguments) {
    Object target = operation.hasTarget() ? arguments[0].value() : null;
    Object entity =
        target == null || !(operation instanceof Member) ? null : shapes.entityOf(target);
    if (entity == null) {
      return false;
    }
    Shape shape = shapes.of(entity.getClass());
    String field = ((Member) operation).field();
    return shape.hasTransientFields() && (field == null || !shape.isColumn(field));
  }
}
