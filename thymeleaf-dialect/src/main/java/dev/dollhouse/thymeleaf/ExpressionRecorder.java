package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Comparison;
import dev.dollhouse.internal.read.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.context.MessageSourceResolvable;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.standard.expression.IStandardExpression;
import org.thymeleaf.standard.expression.IStandardVariableExpression;
import org.thymeleaf.standard.expression.StandardExpressionExecutionContext;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Evaluates the expressions of one render, and records what Thymeleaf then does with each value.
 */
final class ExpressionRecorder {
  private static final boolean HAS_SPRING =
      Frameworks.has("org.springframework.context.MessageSourceResolvable");

  final RenderRecorder render;
  final Locals locals;
  private final BlockContext use;
  private final View view;
  private final Expressions expressions;
  private final ReadRecorder reads;
  private final Shapes shapes;
  private final NodeEvaluator nodes;

  /** The tag whose attributes are being processed. */
  private @Nullable IProcessableElementTag tag;

  /** Takes the place of the tag while an inner block evaluates one of its own attributes. */
  private @Nullable Map<String, Set<Use>> expected;

  private final List<Result> compared = new ArrayList<>(0);

  private @Nullable Result items;

  ExpressionRecorder(BlockContext use, RenderRecorder render) {
    this.use = use;
    this.view = use.view();
    this.expressions = view.expressions();
    this.render = render;
    this.reads = render.reads();
    this.shapes = view.engine.shapes();
    this.locals = new Locals(reads, shapes);
    this.nodes = new NodeEvaluator(use, reads, expressions.isSpel);
    if (expressions.hasCustomTexts) {
      render.ranUnseenCode();
    }
  }

  /** Takes the tag that is processed next, or null before a text that may hold expressions. */
  void at(@Nullable IProcessableElementTag next) {
    locals.startTag();
    compared.clear();
    tag = next;
    if (next != null && expressions.runsCustomCode(next)) {
      render.ranUnseenCode();
    }
  }

  /** Evaluates an attribute of an inner block, whose value has the given use. */
  @Nullable Object evaluate(IStandardExpression expression, Use given) {
    expected = Uses.in(expression, given);
    items = null;
    try {
      return expression.execute(use.context());
    } finally {
      expected = null;
    }
  }

  /**
   * Returns the items of the loop that was just {@linkplain #evaluate evaluated}, if they were
   * recorded.
   */
  @Nullable Result items() {
    return items;
  }

  Result item(Result of, int index) {
    return reads.item(of, index);
  }

  private Set<Use> usesOf(String source) {
    if (expected != null || tag == null) {
      return expected == null ? Uses.UNKNOWN : expected.getOrDefault(source, Uses.UNKNOWN);
    }
    return expressions.uses.of(source, tag, view.raw);
  }

  /** Evaluates one {@code ${…}} or {@code *{…}}. */
  @Nullable Object evaluate(
      IStandardVariableExpression expression, StandardExpressionExecutionContext mode) {
    String source = expression.getExpression();
    try {
      boolean onSelection = expression.getUseSelectionAsRoot() && view.raw.hasSelectionTarget();
      if (expression.getUseSelectionAsRoot()) {
        reads.testPresence(nodes.selection());
        if (view.selection() instanceof View.NoSelection) {
          reads.test(nodes.selection());
        }
      }
      Node node = expressions.parse(source, onSelection, mode);
      if (onSelection && view.raw.getSelectionTarget() == null) {
        node = NodeParser.whole(source, expressions.isSpel);
      }
      Result result =
          node instanceof Node.Whole whole
              ? nodes.whole(whole, expression, mode, onSelection)
              : nodes.evaluate(node, mode);
      return use(result, usesOf(source));
    } catch (Exception e) {
      throw asOf(source, e);
    }
  }

  /**
   * Gives an error the expression that the author wrote, rather than the part that was evaluated.
   */
  private TemplateProcessingException asOf(String source, Exception error) {
    String start =
        "Exception evaluating " + (expressions.isSpel ? "SpringEL" : "OGNL") + " expression: \"";
    boolean ofPart =
        error instanceof TemplateProcessingException
            && String.valueOf(error.getMessage()).startsWith(start);
    return error instanceof TemplateProcessingException own && !ofPart
        ? own
        : new TemplateProcessingException(start + source + '"', ofPart ? error.getCause() : error);
  }

  /** Returns what to give Thymeleaf. */
  private @Nullable Object use(Result result, Set<Use> uses) throws Exception {
    Object value = result.value();
    Object given = value;
    boolean scalar = shapes.isScalar(value);
    boolean onlyWritten = uses.size() == (uses.contains(Use.PRESENT) ? 2 : 1);
    for (Use each : uses) {
      switch (each) {
        case SHOWN -> {
          Object shown = reads.show(result);
          given =
              onlyWritten && !scalar && shown instanceof String text && isOnlyText(value)
                  ? new Text(text)
                  : given;
        }
        case SERIALIZED -> {
          Object text = write(result, scalar);
          given = onlyWritten ? text : given;
        }
        case TESTED -> reads.testTruth(result);
        case PRESENT -> reads.testPresence(result);
        case COMPUTED -> reads.test(result);
        case COMPARED -> compare(result, scalar);
        case LOCAL -> given = locals.offer(result);
        case KEPT -> reads.whole(result);
        case NAMED -> reads.named(result);
        case ITERATED, UNKNOWN -> {
          if (scalar) {
            reads.test(result);
          } else if (each == Use.UNKNOWN) {
            handOn(result);
          }
        }
      }
    }
    return scalar || !uses.contains(Use.ITERATED) ? given : iterate(result, uses);
  }

  /**
   * Records the value of a {@code th:text}, and returns what spares Thymeleaf making its text
   * again.
   */
  private @Nullable Object write(Result result, boolean scalar) throws Exception {
    TemplateMode mode = view.raw.getTemplateMode();
    if (scalar || mode != TemplateMode.JAVASCRIPT) {
      Object text = reads.show(result);
      return scalar || mode == TemplateMode.CSS || text == null ? result.value() : text;
    }
    return new Expressions.Script(
        String.valueOf(reads.show(reads.call(ViewOperations.OnValue.SERIALIZE, result))));
  }

  /**
   * Stands in for an object whose text has been made. A string would be added up if it were a
   * number.
   */
  private record Text(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  /** A link lists the items of a collection, and a message may look an argument up. */
  private static boolean isOnlyText(@Nullable Object value) {
    return !(value instanceof Iterable
        || value instanceof Number
        || (HAS_SPRING && value instanceof MessageSourceResolvable));
  }

  private void handOn(Result result) {
    reads.whole(result);
    reads.share(result);
    if (use.keyable(result.value()) == result.value()) {
      render.ranUnseenCode();
    }
  }

  private void compare(Result result, boolean scalar) throws Exception {
    if (scalar) {
      reads.test(result);
      return;
    }
    reads.testPresence(result);
    for (Result other : compared) {
      reads.testPresence(reads.call(Comparison.EQUALITY, other, result));
    }
    compared.add(result);
  }

  /** Gives Thymeleaf the items that were listed, since a stream can be read only once. */
  private @Nullable Object iterate(Result sequence, Set<Use> uses) {
    Object value = requireNonNull(sequence.value());
    items = reads.items(sequence);
    locals.iterate(sequence, items);
    var list = (List<?>) requireNonNull(items.value());
    if (shapes.isContainer(value)
        && uses.stream()
            .anyMatch(
                other -> other != Use.ITERATED && other != Use.TESTED && other != Use.PRESENT)) {
      return value;
    }
    // Thymeleaf works out a loop's size from the type.
    Integer size = Loop.sizeOf(value, list);
    return size == null
        ? list.iterator()
        : size == list.size() ? list : Collections.enumeration(list);
  }

  /** Records a message, and returns its text. */
  @Nullable String message(
      @Nullable Class<?> origin,
      String key,
      Object @Nullable [] parameters,
      boolean representAbsent) {
    Result pattern = reads.callUnchecked(new ViewOperations.Message(origin, key));
    if (usesOf(Uses.MESSAGE).equals(Set.of(Use.SHOWN))) {
      reads.show(pattern);
    } else {
      reads.test(pattern);
    }
    boolean plain = parameters == null || parameters.length == 0;
    String text =
        plain && pattern.value() instanceof String found && use.messageContext() == view.raw
            ? found
            : view.raw.getMessage(origin, key, parameters, representAbsent);
    if (!plain || !Objects.equals(text, pattern.value())) {
      reads.show(nodes.locale());
    }
    return text;
  }
}
