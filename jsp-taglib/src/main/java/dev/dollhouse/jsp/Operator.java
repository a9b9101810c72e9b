package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Source;
import jakarta.el.ELContext;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.el.lang.EvaluationContext;
import org.apache.el.parser.AstCompositeExpression;
import org.apache.el.parser.AstConcatenation;
import org.apache.el.parser.AstDiv;
import org.apache.el.parser.AstEmpty;
import org.apache.el.parser.AstEqual;
import org.apache.el.parser.AstGreaterThan;
import org.apache.el.parser.AstGreaterThanEqual;
import org.apache.el.parser.AstLessThan;
import org.apache.el.parser.AstLessThanEqual;
import org.apache.el.parser.AstListData;
import org.apache.el.parser.AstMinus;
import org.apache.el.parser.AstMod;
import org.apache.el.parser.AstMult;
import org.apache.el.parser.AstNegative;
import org.apache.el.parser.AstNotEmpty;
import org.apache.el.parser.AstNotEqual;
import org.apache.el.parser.AstPlus;
import org.apache.el.parser.Node;
import org.apache.el.parser.SimpleNode;
import org.jspecify.annotations.Nullable;

/**
 * A read that applies one of EL's operators. The container's own syntax node computes the result.
 */
record Operator(Symbol symbol, Kind kind) implements Operation {
  /** How each is written, with {@code %s} for its operands. */
  @SuppressWarnings("ImmutableEnumChecker")
  enum Symbol {
    PLUS("%s", " + ", AstPlus::new),
    MINUS("%s", " - ", AstMinus::new),
    TIMES("%s", " * ", AstMult::new),
    DIVIDED("%s", " / ", AstDiv::new),
    MODULO("%s", " % ", AstMod::new),
    NEGATIVE("-%s", "", AstNegative::new),
    EQUAL("%s", " == ", AstEqual::new),
    UNEQUAL("%s", " != ", AstNotEqual::new),
    LESS("%s", " < ", AstLessThan::new),
    GREATER("%s", " > ", AstGreaterThan::new),
    AT_MOST("%s", " <= ", AstLessThanEqual::new),
    AT_LEAST("%s", " >= ", AstGreaterThanEqual::new),
    EMPTY("empty %s", "", AstEmpty::new),
    NOT_EMPTY("not empty %s", "", AstNotEmpty::new),
    JOINED("%s", " += ", AstConcatenation::new),
    /** Text with expressions in it. */
    TEMPLATE("%s", " += ", AstCompositeExpression::new),
    LIST("[%s]", ", ", AstListData::new);

    private static final Map<Class<?>, Symbol> BY_NODE =
        Maps.uniqueIndex(List.of(values()), symbol -> symbol.nodes.apply(0).getClass());

    private final String format;
    private final String separator;
    private final IntFunction<Node> nodes;

    Symbol(String format, String separator, IntFunction<Node> nodes) {
      this.format = format;
      this.separator = separator;
      this.nodes = nodes;
    }

    static @Nullable Symbol of(Node node) {
      return BY_NODE.get(node.getClass());
    }

    boolean takesText() {
      return this == JOINED || this == TEMPLATE;
    }

    /** Tells whether a null first operand makes the result false, without evaluating the second. */
    boolean stopsAtNull() {
      return this == LESS || this == GREATER;
    }

    private boolean isEquality() {
      return this == EQUAL || this == UNEQUAL;
    }

    private boolean isEmptiness() {
      return this == EMPTY || this == NOT_EMPTY;
    }
  }

  /**
   * Applies an operator and records the read. A test against null records only which operands are
   * null.
   */
  static Result record(Evaluation evaluation, Symbol symbol, Result[] operands) {
    ReadRecorder reads = evaluation.reads;
    if (isDecidedByPresence(symbol, operands)) {
      for (Result operand : operands) {
        reads.testPresence(operand);
      }
      return Result.constant(evaluate(symbol, evaluation.context, Result.valuesOf(operands)));
    }
    return reads.callUnchecked(
        new Operator(symbol, kindOf(evaluation.shapes, symbol, operands)), operands);
  }

  /**
   * Tells whether the result depends only on which operands are null. Such a test must not touch
   * the object, which may be an association that is not loaded.
   */
  private static boolean isDecidedByPresence(Symbol symbol, Result[] operands) {
    if (symbol.isEquality()) {
      return operands[0].value() == null || operands[1].value() == null;
    } else if (!symbol.isEmptiness()) {
      return false;
    }
    Object value = operands[0].value();
    return !(value instanceof String
        || value instanceof Object[]
        || value instanceof Collection
        || value instanceof Map);
  }

  private static Kind kindOf(Shapes shapes, Symbol symbol, Result[] operands) {
    int scalars = 0;
    for (Result operand : operands) {
      scalars += shapes.isScalar(operand.value()) ? 1 : 0;
    }
    if (symbol == Symbol.LIST) {
      return Kind.STATE;
    } else if (scalars == operands.length) {
      return Kind.FUNCTION;
    }
    boolean onlyLooks =
        symbol.isEmptiness()
            ? shapes.isContainer(requireNonNull(operands[0].value()))
            : symbol.isEquality() && scalars == 0;
    return onlyLooks ? Kind.STATE : Kind.CODE;
  }

  @Override
  public boolean hasTarget() {
    return symbol.isEmptiness();
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    return evaluate(symbol, BlockContext.elContextOf(source), arguments);
  }

  private static @Nullable Object evaluate(
      Symbol symbol, ELContext context, @Nullable Object[] operands) {
    Node node = symbol.nodes.apply(0);
    for (int i = operands.length - 1; i >= 0; i--) {
      node.jjtAddChild(new Operand(operands[i]), i);
    }
    return node.getValue(new EvaluationContext(context, null, null));
  }

  @Override
  public String describe(List<String> arguments) {
    return symbol.format.formatted(String.join(symbol.separator, arguments));
  }

  /**
   * Starts with "isEmpty" for a test of emptiness. The engine goes by that word, since such a test
   * is all that a body may do with a token besides writing it.
   */
  @Override
  public String toString() {
    return (symbol.isEmptiness() ? "isEmpty " : "") + symbol + ' ' + kind;
  }

  /** A leaf of a syntax tree, which gives a value that is known already. */
  static final class Operand extends SimpleNode {
    private final @Nullable Object value;

    Operand(@Nullable Object value) {
      super(0);
      this.value = value;
    }

    @Override
    public @Nullable Object getValue(EvaluationContext context) {
      return value;
    }
  }
}
