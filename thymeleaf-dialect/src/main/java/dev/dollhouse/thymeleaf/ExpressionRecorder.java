package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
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
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.standard.expression.IStandardExpression;
import org.thymeleaf.standard.expression.IStandardVariableExpression;
import org.thymeleaf.standard.expression.StandardExpressionExecutionContext;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Evaluates the expressions of one render, and records what Thymeleaf then does with each value.
 *
 * <p>The {@link Use} decides how much of a value goes into the key. {@code th:if="${user}"} records
 * only whether the user counts as true, {@code th:text="${user}"} records its text, and an unknown
 * use records the whole object. {@link NodeEvaluator} records the reads that lead to the value.
 */
final class ExpressionRecorder {
  /** The uses that need only an object's text, or whether the object is null. */
  private static final Set<Use> OF_TEXT =
      Sets.immutableEnumSet(
          Use.SHOWN, Use.SERIALIZED, Use.COMPUTED, Use.LINKED, Use.TESTED, Use.PRESENT);

  private static final Set<Use> OF_SCRIPT =
      Sets.immutableEnumSet(Use.SERIALIZED, Use.TESTED, Use.PRESENT);

  final RenderRecorder render;
  final Locals locals;
  private final BlockContext scope;
  private final View view;
  private final Expressions expressions;
  private final ReadRecorder reads;
  private final Shapes shapes;
  private final NodeEvaluator nodes;

  /** The tag whose attributes are being processed. */
  private @Nullable IProcessableElementTag tag;

  private boolean runsCustomCode;

  /**
   * The uses in the inner block's attribute that is being evaluated. If set, {@code tag} is not
   * consulted.
   */
  private @Nullable Map<String, Set<Use>> expected;

  private final List<Result> compared = new ArrayList<>(0);

  private @Nullable Result items;

  ExpressionRecorder(BlockContext scope, RenderRecorder render) {
    this.scope = scope;
    this.view = scope.view();
    this.expressions = view.expressions();
    this.render = render;
    this.reads = render.reads();
    this.shapes = view.engine.shapes();
    this.locals = new Locals(reads, shapes);
    this.nodes = new NodeEvaluator(scope, reads, expressions.isSpel);
    expressions.customCode.forEach(view.engine.environment()::addCode);
    if (expressions.hasCustomTexts) {
      render.ranUnseenCode();
    }
  }

  /** Takes the tag that is processed next, or null before a text that may hold expressions. */
  void at(@Nullable IProcessableElementTag next) {
    locals.startTag();
    compared.clear();
    tag = next;
    runsCustomCode = next != null && expressions.runsCustomCode(next);
    if (runsCustomCode) {
      render.ranUnseenCode();
    }
  }

  /** Evaluates an attribute of an inner block, whose value has the given use. */
  @Nullable Object evaluate(IStandardExpression expression, Use given) {
    expected = Uses.in(expression, given);
    items = null;
    try {
      return expression.execute(scope.context());
    } finally {
      expected = null;
    }
  }

  /**
   * Returns the items of the loop that was just {@linkplain #evaluate evaluated}, or null if none
   * were recorded.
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
      return recordUses(result, usesOf(source));
    } catch (Exception e) {
      throw quoting(source, e);
    }
  }

  /**
   * Makes an error quote the expression that the author wrote, rather than the part that failed.
   */
  private TemplateProcessingException quoting(String source, Exception error) {
    String start =
        "Exception evaluating " + (expressions.isSpel ? "SpringEL" : "OGNL") + " expression: \"";
    boolean ofPart =
        error instanceof TemplateProcessingException
            && String.valueOf(error.getMessage()).startsWith(start);
    return error instanceof TemplateProcessingException own && !ofPart
        ? own
        : new TemplateProcessingException(start + source + '"', ofPart ? error.getCause() : error);
  }

  /** Records each use of a result, and returns the value to give Thymeleaf. */
  private @Nullable Object recordUses(Result result, Set<Use> uses) throws Exception {
    Object given = result.value();
    boolean scalar = shapes.isScalar(given);
    boolean usesText = false;
    for (Use each : uses) {
      switch (each) {
        case SHOWN, SERIALIZED, COMPUTED, LINKED -> usesText = true;
        case TESTED -> reads.testTruth(result);
        case PRESENT -> reads.testPresence(result);
        case COMPARED -> compare(result, scalar);
        case LOCAL -> given = locals.offer(result);
        case KEPT -> reads.whole(result);
        case NAMED -> reads.named(result);
        case ITERATED, MATCHED -> {
          if (scalar) {
            reads.whole(result);
          } else if (each == Use.MATCHED) {
            handOn(result);
          }
        }
        case UNKNOWN -> handOn(result);
      }
    }
    if (usesText && (!scalar || given instanceof Enum)) {
      given = asText(result, uses, given);
    } else if (usesText) {
      reads.text(result, uses.contains(Use.COMPUTED));
    }
    return scalar || !uses.contains(Use.ITERATED) ? given : iterate(result, uses);
  }

  /**
   * Records that an object is turned into text. Where possible it returns a stand-in, so that the
   * object is not converted a second time by Thymeleaf.
   *
   * @param itself the value to return if Thymeleaf needs the object as well as its text
   */
  private @Nullable Object asText(Result result, Set<Use> uses, @Nullable Object itself)
      throws Exception {
    boolean isScript =
        uses.contains(Use.SERIALIZED) && view.raw.getTemplateMode() == TemplateMode.JAVASCRIPT;
    if (isScript && OF_SCRIPT.containsAll(uses)) {
      Result script = reads.call(ViewOperations.OnValue.SERIALIZE, result);
      reads.show(script);
      return new Expressions.Script(String.valueOf(script.value()));
    } else if (isScript
        || runsCustomCode
        || (expressions.hasCustomLinks && uses.contains(Use.LINKED))) {
      // The application's own processor or link builder may want more than the text.
      handOn(result);
    } else if (OF_TEXT.containsAll(uses)) {
      return TextStandIn.of(reads, result, uses.contains(Use.COMPUTED));
    } else {
      reads.text(result, uses.contains(Use.COMPUTED));
    }
    return itself;
  }

  /** Records that a value goes to code that may do anything with it. */
  private void handOn(Result result) {
    reads.whole(result);
    reads.share(result);
    Object value = result.value();
    if (shapes.isScalar(value) ? reads.callsToString(result) : scope.keyable(value) == value) {
      render.ranUnseenCode();
    }
  }

  private void compare(Result result, boolean scalar) throws Exception {
    if (scalar) {
      reads.whole(result);
      return;
    }
    reads.testPresence(result);
    for (Result other : compared) {
      reads.testPresence(reads.call(Comparison.EQUALITY, other, result));
    }
    compared.add(result);
  }

  /**
   * Records a loop over a sequence. Thymeleaf is given the recorded items, since a stream can be
   * read only once.
   */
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
    // Thymeleaf derives the status's size from the type, so return a type that gives the same size.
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
        plain
                && !expressions.hasCustomMessages
                && pattern.value() instanceof String found
                && scope.messageContext() == view.raw
            ? found
            : view.raw.getMessage(origin, key, parameters, representAbsent);
    if (!plain || !Objects.equals(text, pattern.value())) {
      reads.show(nodes.locale());
    }
    return text;
  }
}
