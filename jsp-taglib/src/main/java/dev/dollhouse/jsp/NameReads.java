package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.LazyValue;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.read.Service;
import dev.dollhouse.internal.read.Source;
import dev.dollhouse.internal.store.Input;
import jakarta.el.ELClass;
import jakarta.el.ELContext;
import jakarta.el.ELException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.el.lang.EvaluationContext;
import org.apache.el.lang.ExpressionBuilder;
import org.apache.el.parser.AstIdentifier;
import org.apache.el.parser.Node;
import org.jspecify.annotations.Nullable;

/** Reads a name in an expression: an implicit object, a bean, a variable or a class. */
record NameReads(Evaluation evaluation) {
  private static final Map<String, Input.Kind> SCOPES =
      Map.of(
          "pageScope", Input.Kind.VARIABLE,
          "requestScope", Input.Kind.ATTRIBUTE,
          "sessionScope", Input.Kind.SESSION_ATTRIBUTE,
          "applicationScope", Input.Kind.APPLICATION_ATTRIBUTE);
  private static final Set<String> OTHER_IMPLICIT_OBJECTS =
      Set.of(
          "pageContext", "param", "paramValues", "header", "headerValues", "cookie", "initParam");

  /** Returns the scope that a node such as {@code sessionScope} names, or null. */
  static Input.@Nullable Kind scopeNamedBy(Node node) {
    return node instanceof AstIdentifier ? SCOPES.get(node.getImage()) : null;
  }

  Result read(Node identifier) {
    BodyRecorder body = evaluation.body;
    String name = identifier.getImage();
    if (evaluation.context.getVariableMapper().resolveVariable(name) != null) {
      // A tag has mapped the name to a deferred expression.
      PageScope scope = body.scopes.scopeOf(evaluation.page);
      Object value = identifier.getValue(evaluation.context);
      return scope != null && scope.isRemapped(name)
          ? Result.hidden(value, Origin.SKIPPED)
          : resolved(new Resolved(name, true), value);
    } else if (OTHER_IMPLICIT_OBJECTS.contains(name) || SCOPES.containsKey(name)) {
      if (name.equals("pageScope")) {
        body.scopes.exposeAll();
      }
      return Result.hidden(identifier.getValue(evaluation.context), Origin.SKIPPED);
    }
    Result attribute = body.attributes.find(evaluation.page, name);
    if (attribute.value() instanceof LazyValue) {
      return evaluation.reads.resolve(attribute);
    } else if (attribute.value() != null && body.resolvers.isEmpty()) {
      return attribute;
    }
    Object value = body.state.unwatched(() -> identifier.getValue(evaluation.context));
    if (value == attribute.value() || body.attributes.isToken(name)) {
      return attribute;
    } else if (attribute.value() != null) {
      // One of the application's resolvers gave a value other than the attribute.
      evaluation.reads.whole(attribute);
      // The body defined this variable, so a hit could not ask the resolver for it again.
      if (attribute.input() == null && evaluation.shapes.isScalar(value)) {
        body.render.ranUnseenCode();
        return Result.hidden(value, Origin.SKIPPED);
      }
    }
    if (value instanceof ELClass) {
      return Result.constant(value);
    }
    return value != null && body.engine.environment().isService(value)
        ? evaluation.reads.service(new Bean(name), value)
        : resolved(new Resolved(name, !body.resolvers.isEmpty()), value);
  }

  private Result resolved(Resolved read, @Nullable Object value) {
    if (evaluation.reads.ignores(read.name())
        && (value == null || !evaluation.body.engine.environment().isScoped(value))) {
      return Result.hidden(value, Origin.IGNORED);
    }
    try {
      return evaluation.reads.call(read, Result.NO_ARGUMENTS, () -> value);
    } catch (Exception e) {
      throw new ELException(e);
    }
  }

  private static @Nullable Object resolve(Source source, String name) {
    ELContext context = BlockContext.elContextOf(source);
    return ExpressionBuilder.createNode("${" + name + "}")
        .getValue(new EvaluationContext(context, null, context.getVariableMapper()));
  }

  /** A singleton that one of the application's resolvers finds, as CDI's does. */
  private record Bean(String name) implements Service {
    @Override
    public boolean isScoped() {
      return false;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      return resolve(source, name);
    }
  }

  /**
   * A name that EL finds outside the four scopes, and that is not a singleton bean.
   *
   * @param mayUseItem whether the value may differ between a loop's items, because it comes from a
   *     deferred expression or from one of the application's resolvers
   */
  private record Resolved(String name, boolean mayUseItem) implements Operation {
    @Override
    public Kind kind() {
      return mayUseItem ? Kind.STATE : Kind.INPUT;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      if (mayUseItem) {
        ((BlockContext) source.view()).enter();
      }
      return resolve(source, name);
    }

    @Override
    public String describe(List<String> arguments) {
      return name;
    }
  }
}
