package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.LazyValue;
import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Comparison;
import dev.dollhouse.internal.read.Member;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Operation.Kind;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.web.Views;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ILazyContextVariable;
import org.thymeleaf.standard.expression.IStandardVariableExpression;
import org.thymeleaf.standard.expression.StandardExpressionExecutionContext;
import org.thymeleaf.standard.expression.VariableExpression;

/**
 * Evaluates a {@link Node} tree in the order that SpEL or OGNL would, and records each part as a
 * read.
 *
 * <p>The first time that a node meets an operand of some class, Thymeleaf evaluates it, so that
 * Thymeleaf's restrictions apply. Later evaluations use the operation that {@link Accessors} chose.
 */
final class NodeEvaluator {
  private static final Set<String> EQUAL = Set.of("==", "eq", "!=", "ne", "neq");
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%");
  private static final Operation IS_TRUE =
      new EngineCall(
          "{0} ? true : false", Kind.FUNCTION, false, StandardExpressionExecutionContext.NORMAL);

  private final BlockContext scope;
  private final View view;
  private final ReadRecorder reads;
  private final Shapes shapes;
  private final Accessors accessors;
  private final boolean spel;

  /** A constant that may be null. */
  private record Evaluated(@Nullable Object value) {}

  NodeEvaluator(BlockContext scope, ReadRecorder reads, boolean spel) {
    this.scope = scope;
    this.view = scope.view();
    this.reads = reads;
    this.shapes = view.engine.shapes();
    this.accessors = new Accessors(view.engine);
    this.spel = spel;
  }

  Result evaluate(Node node, StandardExpressionExecutionContext mode) throws Exception {
    if (node instanceof Node.Access access) {
      return access(access, mode);
    } else if (node instanceof Node.Variable variable) {
      return variable(variable.input(), mode);
    } else if (node instanceof Node.Literal literal) {
      return constant(
          literal.operations(),
          () ->
              scope
                  .context()
                  .evaluate(
                      new VariableExpression(literal.source()),
                      mode,
                      List.of(),
                      Result.NO_ARGUMENTS));

    } else if (node instanceof Node.Operator operator) {
      return operator(operator, mode);
    } else if (node instanceof Node.Helper helper) {
      return helper(helper.name(), null);
    } else if (node instanceof Node.Bean bean) {
      return bean(bean, mode);
    } else if (node instanceof Node.Not not) {
      return Result.constant(!isTrue(evaluate(not.operand(), mode)));
    } else if (node instanceof Node.Logical logical) {
      Result left = evaluate(logical.left(), mode);
      if (isTrue(left) != logical.isAnd()) {
        // OGNL gives the operand that decided, and SpEL a boolean.
        return spel ? Result.constant(!logical.isAnd()) : left;
      }
      Result right = evaluate(logical.right(), mode);
      return spel ? Result.constant(isTrue(right)) : right;
    } else if (node instanceof Node.Conditional choice) {
      return evaluate(
          isTrue(evaluate(choice.condition(), mode)) ? choice.then() : choice.otherwise(), mode);
    } else if (node instanceof Node.Default choice) {
      Result first = evaluate(choice.value(), mode);
      reads.testTruth(first);
      Object value = first.value();
      if (value instanceof Optional) {
        // Spring 7 looks inside an Optional, and Spring 6 does not.
        return reads.call(
            new EngineCall("{0} ?: {1}", Kind.CODE, false, mode),
            first,
            evaluate(choice.otherwise(), mode));
      }
      return value == null || value.equals("") ? evaluate(choice.otherwise(), mode) : first;
    }
    return selection();
  }

  /**
   * Evaluates an expression as one read, which is given the variables and services that it names.
   */
  Result whole(
      Node.Whole whole,
      IStandardVariableExpression expression,
      StandardExpressionExecutionContext mode,
      boolean onSelection)
      throws Exception {
    List<String> names = new ArrayList<>();
    List<Result> arguments = new ArrayList<>();
    if (onSelection || whole.source().contains("#object")) {
      names.add(Input.SELECTION.name());
      arguments.add(selection());
    }
    for (String name : onSelection ? List.<String>of() : whole.variables()) {
      if (!isImplicit(name) && !Views.isFrameworkAttribute(name)) {
        names.add(name);
        Input input = Input.variable(name);
        // The expression may name a lazy value only in a branch that it does not take.
        arguments.add(
            view.peek(name) instanceof LazyValue<?> lazy
                ? reads.unresolved(reads.variable(input, lazy))
                : variable(input, mode));
      }
    }
    for (Node service : whole.services()) {
      if (!(service instanceof Node.Helper helper) || isCustom(helper.name())) {
        arguments.add(evaluate(service, mode));
      }
    }
    return reads.call(
        new ViewOperations.Expression(expression, mode, names),
        arguments.toArray(Result.NO_ARGUMENTS));
  }

  Result selection() {
    return reads.variable(Input.SELECTION, view.selection());
  }

  Result locale() {
    return reads.variable(ViewInputs.LOCALE, view.raw.getLocale());
  }

  private boolean isImplicit(String name) {
    return view.exchange != null
        && (name.equals("session") || name.equals("param") || name.equals("application"));
  }

  Result variable(Input input, StandardExpressionExecutionContext mode) throws Exception {
    String name = input.name();
    if (isImplicit(name)
        || Views.isFrameworkAttribute(name)
        || name.equals(SpringBindings.VARIABLE)) {
      // These objects are not keyed. Each read from them is recorded when it is made.
      return Result.hidden(
          new EngineCall(name, Kind.STATE, false, mode).apply(reads.source(), Result.NO_ARGUMENTS),
          Origin.IGNORED);
    }
    Result result = reads.variable(input, view.peek(name));
    if (result.value() instanceof LazyValue) {
      return reads.resolve(result);
    }
    if (!(result.value() instanceof ILazyContextVariable<?> lazy)) {
      return result;
    }
    return scope.keyNames(name)
        ? reads.call(ViewOperations.OnValue.LOAD, result)
        : reads.loaded(result, lazy.getValue());
  }

  private static Result constant(Node.Operations known, Callable<@Nullable Object> engine)
      throws Exception {
    var constant = (Evaluated) known.get(Evaluated.class);
    if (constant == null) {
      constant = new Evaluated(engine.call());
      known.put(Evaluated.class, constant);
    }
    return Result.constant(constant.value());
  }

  private Result bean(Node.Bean node, StandardExpressionExecutionContext mode) throws Exception {
    var bean = (ViewOperations.Bean) node.operations().get(Node.Bean.class);
    if (bean == null) {
      Object requestContext = view.peek(SpringBindings.VARIABLE);
      boolean scoped =
          requestContext != null
              && SpringBindings.isScoped(requestContext, node.name().substring(1));
      bean =
          new ViewOperations.Bean(
              node.name(), scoped, new EngineCall(node.name(), Kind.FIXED, false, mode));
      node.operations().put(Node.Bean.class, bean);
    }
    return bean.isScoped()
        ? reads.call(bean)
        : reads.service(bean, bean.apply(reads.source(), Result.NO_ARGUMENTS));
  }

  private boolean isCustom(String helper) {
    return !Helpers.isFunctional(helper)
        && !Helpers.isOfContext(helper)
        && !Helpers.isOfSecurity(helper)
        && !Set.of("locale", "object", "conversions").contains(helper)
        && view.raw.getExpressionObjects().containsObject(helper);
  }

  private Result helper(String name, @Nullable String method) throws Exception {
    if (Helpers.isFunctional(name)) {
      var helper = new ViewOperations.Helper(name, Kind.FIXED);
      Object value = helper.apply(reads.source(), Result.NO_ARGUMENTS);
      return Helpers.usesLocale(name, method)
          ? reads.derived(helper, value, locale())
          : reads.derived(helper, value);
    } else if (name.equals("locale")) {
      return locale();
    } else if (name.equals("object")
        && view.raw.hasSelectionTarget()
        && view.raw.getSelectionTarget() != null) {
      return selection();
    } else if (Helpers.isOfSecurity(name) && view.raw.getExpressionObjects().containsObject(name)) {
      return reads.call(new ViewOperations.Helper(name, Kind.CODE));
    }
    Object value =
        new EngineCall('#' + name, Kind.STATE, false, StandardExpressionExecutionContext.NORMAL)
            .apply(reads.source(), Result.NO_ARGUMENTS);
    return isCustom(name)
        ? reads.service(new ViewOperations.CustomHelper('#' + name), value)
        : Result.hidden(value, Helpers.isOfContext(name) ? Origin.IGNORED : Origin.SKIPPED);
  }

  private Result access(Node.Access access, StandardExpressionExecutionContext mode)
      throws Exception {
    List<Node> operands = access.operands();
    Node first = operands.get(0);
    if (first instanceof Node.Variable root && isImplicit(root.input().name())) {
      Result attribute = attribute(root.input().name(), access, mode);
      if (attribute != null) {
        return attribute;
      }
    }
    Result[] arguments = new Result[operands.size()];
    arguments[0] =
        first instanceof Node.Helper helper
            ? helper(helper.name(), access.name())
            : evaluate(first, mode);
    Object target = arguments[0].value();
    if (access.nullSafe()) {
      reads.testPresence(arguments[0]);
      if (target == null) {
        return Result.constant(null);
      }
    }
    for (int i = 1; i < arguments.length; i++) {
      arguments[i] = evaluate(operands.get(i), mode);
    }
    Member own =
        first instanceof Node.Helper helper && arguments.length == 2
            ? accessors.ofCollection(helper.name(), access.name(), arguments[1].value())
            : null;
    if (own != null) {
      return reads.call(own, arguments[1]);
    } else if (access.nullSafe() && target instanceof Optional) {
      return reads.call(
          new EngineCall(access.form().replace("{0}.", "{0}?."), Kind.CODE, true, mode), arguments);
    } else if (accessors.isMapValue(access, target)
        && (!spel || ((Map<?, ?>) requireNonNull(target)).containsKey(access.name()))) {
      return reads.call(
          new ViewOperations.MapValue(requireNonNull(access.name()), spel), arguments);
    }
    @Nullable Object[] values = Result.valuesOf(arguments);
    Object classes = EngineCall.classesOf(values);
    var known = (Operation) access.operations().get(classes);
    if (known != null) {
      return reads.call(known, arguments);
    }
    Operation operation = accessors.of(access, values, mode);
    var engine = new EngineCall(access.form(), operation.kind(), true, mode);
    Result result = reads.call(operation, arguments, () -> engine.apply(reads.source(), values));
    access.operations().put(classes, operation);
    return result;
  }

  /**
   * Reads {@code session.cart} and the like as an input. Returns null for any other use of the map.
   */
  private @Nullable Result attribute(
      String map, Node.Access access, StandardExpressionExecutionContext mode) throws Exception {
    String name = access.name();
    if (name == null
        && access.operands().get(1) instanceof Node.Literal literal
        && evaluate(literal, mode).value() instanceof String text) {
      name = text;
    }
    if (name == null || access.isCall() || Accessors.isOfMap(name)) {
      return null;
    } else if (map.equals("param")) {
      return access.name() == null ? null : parameter(name, mode);
    }
    var input =
        new Input(
            map.equals("session") ? Input.Kind.SESSION_ATTRIBUTE : Input.Kind.APPLICATION_ATTRIBUTE,
            name);
    RequestState state = requireNonNull(view.state);
    if (input.kind() == Input.Kind.SESSION_ATTRIBUTE) {
      state.used(input);
    }
    Result result = reads.variable(input, state.unwatched(() -> state.value(input)));
    if (result.value() instanceof LazyValue) {
      return reads.resolve(result);
    }
    return result.value() instanceof ILazyContextVariable<?> lazy
        ? reads.loaded(result, lazy.getValue())
        : result;
  }

  /**
   * Reads {@code param.q}. The input is the request's parameter, from which Thymeleaf's own list of
   * values is derived.
   */
  private Result parameter(String name, StandardExpressionExecutionContext mode) throws Exception {
    RequestState state = requireNonNull(view.state);
    var input = new Input(Input.Kind.PARAMETER, name);
    state.used(input);
    Result[] values = {reads.variable(input, state.unwatched(() -> state.value(input)))};
    var list = new EngineCall("param." + name, Kind.STATE, false, mode);
    return reads.call(
        list,
        values,
        () -> state.unwatched(() -> list.apply(reads.source(), Result.valuesOf(values))));
  }

  private Result operator(Node.Operator operator, StandardExpressionExecutionContext mode)
      throws Exception {
    Result[] operands = new Result[operator.operands().size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = evaluate(operator.operands().get(i), mode);
    }
    @Nullable Object[] values = Result.valuesOf(operands);
    boolean arithmetic = ARITHMETIC.contains(operator.symbol());
    // Joining a text with any other kind of value converts that value, which may call the
    // application's code or use the locale.
    boolean pure =
        Arrays.stream(values)
            .allMatch(value -> shapes.isScalar(value) && (!arithmetic || isPlain(value, values)));
    Kind kind = pure ? Kind.FUNCTION : Kind.CODE;
    var call = (Operation) operator.operations().get(kind);
    if (call == null) {
      call = new EngineCall(operator.form(), kind, false, mode);
      operator.operations().put(kind, call);
    }
    if (arithmetic) {
      return reads.call(call, operands);
    } else if (values[0] == null || values[1] == null) {
      reads.testPresence(operands[0]);
      reads.testPresence(operands[1]);
      if (EQUAL.contains(operator.symbol())
          && (spel || !(values[0] instanceof Number || values[1] instanceof Number))) {
        return Result.constant(
            (values[0] == values[1])
                == (operator.symbol().equals("==") || operator.symbol().equals("eq")));
      }
      return reads.call(call, operands);
    }
    boolean ordered = !EQUAL.contains(operator.symbol());
    Comparison comparison =
        !ordered && values[0] instanceof String && values[1] instanceof String
            ? Comparison.EQUALITY
            : Comparison.of(shapes, values[0], values[1], ordered);
    if (comparison == null) {
      return reads.call(call, operands);
    }
    reads.testPresence(reads.call(comparison, operands));
    return Result.constant(call.apply(reads.source(), values));
  }

  private static boolean isPlain(@Nullable Object value, @Nullable Object[] all) {
    return value == null
        || value instanceof String
        || value instanceof Integer
        || value instanceof Long
        || value instanceof Boolean
        || (value instanceof Number && Arrays.stream(all).allMatch(Number.class::isInstance));
  }

  private boolean isTrue(Result result) throws Exception {
    if (result.value() instanceof Boolean flag) {
      reads.testPresence(result);
      return flag;
    }
    reads.testTruth(result);
    return Boolean.TRUE.equals(IS_TRUE.apply(reads.source(), new Object[] {result.value()}));
  }
}
