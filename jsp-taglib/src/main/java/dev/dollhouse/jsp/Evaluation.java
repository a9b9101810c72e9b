package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Primitives;
import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Inspection;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.store.Input;
import jakarta.el.ELContext;
import jakarta.el.ELException;
import jakarta.el.FunctionMapper;
import jakarta.servlet.jsp.PageContext;
import java.lang.reflect.Method;
import org.apache.el.lang.EvaluationContext;
import org.apache.el.parser.AstAnd;
import org.apache.el.parser.AstBracketSuffix;
import org.apache.el.parser.AstChoice;
import org.apache.el.parser.AstDeferredExpression;
import org.apache.el.parser.AstDotSuffix;
import org.apache.el.parser.AstDynamicExpression;
import org.apache.el.parser.AstFalse;
import org.apache.el.parser.AstFloatingPoint;
import org.apache.el.parser.AstFunction;
import org.apache.el.parser.AstIdentifier;
import org.apache.el.parser.AstInteger;
import org.apache.el.parser.AstLiteralExpression;
import org.apache.el.parser.AstMethodParameters;
import org.apache.el.parser.AstNot;
import org.apache.el.parser.AstNull;
import org.apache.el.parser.AstOr;
import org.apache.el.parser.AstString;
import org.apache.el.parser.AstTrue;
import org.apache.el.parser.AstValue;
import org.apache.el.parser.Node;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates one expression in a block's body, and records each step as a read. It walks the
 * container's own syntax tree in the container's order.
 *
 * <p>Syntax that this class does not know, such as a lambda, is left to the container. {@link
 * RecordingResolver} then keys each variable in it whole.
 */
final class Evaluation {
  final BodyRecorder body;
  final ReadRecorder reads;
  final Shapes shapes;
  final PageContext page;
  final EvaluationContext context;
  private final MemberReads members = new MemberReads(this);

  Evaluation(
      BodyRecorder body, PageContext page, ELContext context, @Nullable FunctionMapper functions) {
    this.body = body;
    this.reads = body.reads;
    this.shapes = body.engine.shapes();
    this.page = page;
    this.context = new EvaluationContext(context, functions, context.getVariableMapper());
  }

  Result evaluate(String expression, Node syntax, Class<?> type) {
    context.notifyBeforeEvaluation(expression);
    Result result = convert(evaluate(syntax), type);
    context.notifyAfterEvaluation(expression);
    return result;
  }

  private Result evaluate(Node node) {
    if (node instanceof AstValue) {
      return path(node);
    } else if (node instanceof AstIdentifier) {
      return new NameReads(this).read(node);
    } else if (isLiteral(node)) {
      return Result.constant(node.getValue(context));
    } else if (node instanceof AstBracketSuffix
        || node instanceof AstDynamicExpression
        || node instanceof AstDeferredExpression) {
      return child(node, 0);
    } else if (node instanceof AstChoice) {
      return child(node, isTrue(child(node, 0)) ? 1 : 2);
    } else if (node instanceof AstNot) {
      return Result.constant(!isTrue(child(node, 0)));
    } else if (node instanceof AstAnd || node instanceof AstOr) {
      return Result.constant(logical(node, node instanceof AstOr));
    } else if (node instanceof AstFunction function) {
      return function(function);
    }
    Operator.Symbol symbol = Operator.Symbol.of(node);
    return symbol == null ? unseen(node) : operator(symbol, node);
  }

  private static boolean isLiteral(Node node) {
    return node instanceof AstDotSuffix
        || node instanceof AstLiteralExpression
        || node instanceof AstString
        || node instanceof AstInteger
        || node instanceof AstFloatingPoint
        || node instanceof AstTrue
        || node instanceof AstFalse
        || node instanceof AstNull;
  }

  private Result child(Node node, int index) {
    return evaluate(node.jjtGetChild(index));
  }

  private Result[] children(Node node) {
    Result[] results = new Result[node.jjtGetNumChildren()];
    for (int i = 0; i < results.length; i++) {
      results[i] = child(node, i);
    }
    return results;
  }

  private Result unseen(Node node) {
    body.render.ranUnseenCode();
    return Result.hidden(node.getValue(context), Origin.SKIPPED);
  }

  private boolean isTrue(Result condition) {
    Result truth = convert(condition, boolean.class);
    reads.testPresence(truth);
    return Boolean.TRUE.equals(truth.value());
  }

  /**
   * Evaluates {@code and} or {@code or}.
   *
   * @param decisive the value that ends the evaluation early: true for {@code or}
   */
  private boolean logical(Node node, boolean decisive) {
    for (int i = 0; i < node.jjtGetNumChildren(); i++) {
      if (isTrue(child(node, i)) == decisive) {
        return decisive;
      }
    }
    return !decisive;
  }

  /** Follows properties and calls, as in {@code a.b[c].d(e)}, up to the first null. */
  private Result path(Node node) {
    int count = node.jjtGetNumChildren();
    Input.Kind scope = NameReads.scopeNamedBy(node.jjtGetChild(0));
    boolean inScope = scope != null && !isCall(node, 1);
    Result base = inScope ? attribute(requireNonNull(scope), child(node, 1)) : child(node, 0);
    for (int i = inScope ? 2 : 1; i < count; i++) {
      if (base.origin().isHidden() && evaluatesMore(node, i)) {
        reads.testPresence(base);
      }
      if (base.value() == null) {
        return base;
      }
      Result name = child(node, i);
      if (isCall(node, i)) {
        base = members.call(base, name, children(node.jjtGetChild(++i)));
      } else if (name.value() == null) {
        return name;
      } else {
        base = members.property(base, name);
      }
    }
    return base;
  }

  /**
   * Tells whether the rest of a path holds indexes or arguments, which a null leaves unevaluated.
   */
  private static boolean evaluatesMore(Node path, int from) {
    for (int i = from; i < path.jjtGetNumChildren(); i++) {
      if (path.jjtGetChild(i).jjtGetNumChildren() > 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean isCall(Node path, int index) {
    return index + 1 < path.jjtGetNumChildren()
        && path.jjtGetChild(index + 1) instanceof AstMethodParameters;
  }

  private Result attribute(Input.Kind scope, Result name) {
    reads.test(name);
    return name.value() == null
        ? name
        : reads.resolve(body.attributes.read(page, scope, name.value().toString()));
  }

  private Result function(AstFunction node) {
    FunctionMapper functions = context.getFunctionMapper();
    Method method =
        functions == null ? null : functions.resolveFunction(node.getPrefix(), node.getLocalName());
    if (method == null || node.jjtGetNumChildren() != 1) {
      return unseen(node);
    }
    Result[] arguments = children(node.jjtGetChild(0));
    if (!method.isVarArgs()) {
      convertAll(arguments, method.getParameterTypes());
    }
    return FunctionCall.record(this, node.getOutputName(), method, arguments);
  }

  private Result operator(Operator.Symbol symbol, Node node) {
    Result[] operands = new Result[node.jjtGetNumChildren()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = symbol.takesText() ? convert(child(node, i), String.class) : child(node, i);
      if (i == 0 && symbol.stopsAtNull() && operands[0].value() == null) {
        reads.testPresence(operands[0]);
        return Result.constant(false);
      }
    }
    return Operator.record(this, symbol, operands);
  }

  void convertAll(Result[] arguments, Class<?>[] types) {
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = convert(arguments[i], types[i]);
    }
  }

  /** Converts a value as EL does for a tag's attribute or a parameter. */
  Result convert(Result result, Class<?> type) {
    Object value = result.value();
    if (body.resolvers.convertsItself(context, value, type)) {
      return reads.callUnchecked(new Conversion(type, Operation.Kind.CODE), result);
    } else if (type == Object.class
        || (type.isPrimitive() ? Primitives.wrap(type) : type).isInstance(value)) {
      return result;
    } else if (shapes.isScalar(value)) {
      return reads.callUnchecked(new Conversion(type, Operation.Kind.FUNCTION), result);
    }
    return reads.callUnchecked(
        type == String.class ? Inspection.TEXT : new Conversion(type, Operation.Kind.CODE), result);
  }

  /** Records a read that calls a method, and wraps a failure as EL does. */
  Result invoke(Operation operation, Result... arguments) {
    try {
      return reads.call(operation, arguments);
    } catch (Exception e) {
      throw new ELException(e);
    }
  }
}
