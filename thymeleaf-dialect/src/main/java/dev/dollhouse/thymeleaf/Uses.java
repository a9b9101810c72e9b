package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.dollhouse.internal.key.BoundedMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.AttributeName;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.standard.expression.AndExpression;
import org.thymeleaf.standard.expression.Assignation;
import org.thymeleaf.standard.expression.AssignationSequence;
import org.thymeleaf.standard.expression.AssignationUtils;
import org.thymeleaf.standard.expression.BinaryOperationExpression;
import org.thymeleaf.standard.expression.ConditionalExpression;
import org.thymeleaf.standard.expression.DefaultExpression;
import org.thymeleaf.standard.expression.EachUtils;
import org.thymeleaf.standard.expression.EqualsNotEqualsExpression;
import org.thymeleaf.standard.expression.FragmentExpression;
import org.thymeleaf.standard.expression.GreaterLesserExpression;
import org.thymeleaf.standard.expression.IStandardExpression;
import org.thymeleaf.standard.expression.IStandardExpressionParser;
import org.thymeleaf.standard.expression.IStandardVariableExpression;
import org.thymeleaf.standard.expression.LinkExpression;
import org.thymeleaf.standard.expression.MessageExpression;
import org.thymeleaf.standard.expression.MinusExpression;
import org.thymeleaf.standard.expression.NegationExpression;
import org.thymeleaf.standard.expression.NullTokenExpression;
import org.thymeleaf.standard.expression.OrExpression;
import org.thymeleaf.standard.expression.StandardExpressions;
import org.thymeleaf.standard.processor.StandardConditionalFixedValueTagProcessor;
import org.thymeleaf.templatemode.TemplateMode;
import org.thymeleaf.util.EscapedAttributeUtils;

/**
 * Works out each expression's {@link Use} by parsing the attributes of its tag. Thymeleaf does not
 * tell an evaluator what a value is for, and inspecting the call stack would cost more than the
 * expression.
 */
final class Uses {
  /** The key under which the uses of all message expressions are kept. */
  static final String MESSAGE = "#{}";

  static final Set<Use> UNKNOWN = Sets.immutableEnumSet(Use.UNKNOWN);

  private static final int MAX_ATTRIBUTES = 50_000;
  private static final Pattern PREPROCESSED = Pattern.compile("__.*?__", Pattern.DOTALL);

  /** The part of an expression that comes before what is preprocessed in it. */
  private static final Pattern FIXED_START = Pattern.compile("[$*]\\{([^{}]*?)__");

  private static final Set<String> TESTS =
      ImmutableSet.<String>builder()
          .add("if", "unless")
          .add(StandardConditionalFixedValueTagProcessor.ATTR_NAMES)
          .build();
  private static final Set<String> NOT_ONLY_WRITTEN =
      Set.of(
          "remove",
          "assert",
          "field",
          "errors",
          "errorclass",
          "inline",
          "fragment",
          "ref",
          "method",
          "action");

  private final BoundedMap<Attribute, Map<String, Set<Use>>> known =
      new BoundedMap<>(MAX_ATTRIBUTES);

  private record Attribute(String name, String value) {}

  /** Returns every use that a tag's attributes have for an expression with this source. */
  Set<Use> of(String source, IProcessableElementTag tag, ITemplateContext context) {
    String prefix = context.getConfiguration().getStandardDialectPrefix();
    Set<Use> all = null;
    for (IAttribute attribute : tag.getAllAttributes()) {
      String value = attribute.getValue();
      AttributeName name = attribute.getAttributeDefinition().getAttributeName();
      if (name.getAttributeName().equals("case")) {
        all = union(all, inSwitch(source, context));
      }
      if (value == null || value.indexOf('{') < 0) {
        continue;
      }
      Map<String, Set<Use>> uses =
          prefix != null && prefix.equals(name.getPrefix())
              ? of(name.getAttributeName(), value, tag, context)
              : Map.of();
      all = union(all, uses.isEmpty() && mayHold(value, source) ? UNKNOWN : uses.get(source));
    }
    return all == null ? UNKNOWN : all;
  }

  /** Tells whether an attribute has an expression, or may have it after preprocessing. */
  private static boolean mayHold(String value, String source) {
    return value.contains(source.equals(MESSAGE) ? "#{" : '{' + source + '}')
        || FIXED_START.matcher(value).results().anyMatch(each -> source.startsWith(each.group(1)));
  }

  private static @Nullable Set<Use> union(@Nullable Set<Use> one, @Nullable Set<Use> other) {
    return one == null ? other : other == null ? one : Sets.union(one, other);
  }

  /**
   * Returns the uses in enclosing {@code th:switch} attributes, since each {@code th:case}
   * evaluates the switch's expression again.
   */
  private @Nullable Set<Use> inSwitch(String source, ITemplateContext context) {
    var th = new StandardMarkup(context.getConfiguration());
    Set<Use> all = null;
    for (IProcessableElementTag around : context.getElementStack()) {
      IAttribute found = th.attribute(around, "switch");
      String value = found == null ? null : found.getValue();
      if (value != null && unescape(value, context.getTemplateMode()).contains(source)) {
        Map<String, Set<Use>> uses = of("switch", value, around, context);
        all = union(all, uses.isEmpty() ? UNKNOWN : uses.get(source));
      }
    }
    return all;
  }

  private static String unescape(@Nullable String value, TemplateMode mode) {
    return requireNonNullElse(EscapedAttributeUtils.unescapeAttribute(mode, value), "").strip();
  }

  private Map<String, Set<Use>> of(
      String name, String value, IProcessableElementTag tag, ITemplateContext context) {
    return known.get(
        new Attribute(name, value),
        unused -> parse(name, unescape(value, tag.getTemplateMode()), context));
  }

  /**
   * Returns an attribute's uses by expression. The map is empty if the value cannot be parsed, or
   * only by evaluating it.
   */
  private static Map<String, Set<Use>> parse(String name, String value, ITemplateContext context) {
    Map<String, Set<Use>> uses = new HashMap<>();
    if (PREPROCESSED.matcher(value).find() || NOT_ONLY_WRITTEN.contains(name)) {
      return uses;
    }
    IStandardExpressionParser parser =
        StandardExpressions.getExpressionParser(context.getConfiguration());
    try {
      switch (name) {
        case "each" -> add(EachUtils.parseEach(context, value).getIterable(), Use.ITERATED, uses);
        case "with" ->
            add(AssignationUtils.parseAssignationSequence(context, value, false), Use.LOCAL, uses);
        case "attr", "attrappend", "attrprepend" ->
            add(AssignationUtils.parseAssignationSequence(context, value, false), Use.SHOWN, uses);
        case "insert", "replace", "include" ->
            add(
                parser.parseExpression(context, isWrapped(value) ? value : "~{" + value + "}"),
                Use.UNKNOWN,
                uses);
        case "switch", "case" -> add(parser.parseExpression(context, value), Use.MATCHED, uses);
        case "object" -> add(parser.parseExpression(context, value), Use.LOCAL, uses);
        case "text" -> add(parser.parseExpression(context, value), Use.SERIALIZED, uses);
        default ->
            add(
                parser.parseExpression(context, value),
                TESTS.contains(name) ? Use.TESTED : Use.SHOWN,
                uses);
      }
    } catch (TemplateProcessingException e) {
      // The attribute's own processor reports it, if it is a mistake.
      uses.clear();
    }
    return uses;
  }

  private static boolean isWrapped(String fragment) {
    int start = fragment.indexOf("~{");
    return start >= 0 && !fragment.substring(0, start).contains("::");
  }

  /**
   * Returns the use of each variable expression within an expression, given the use of the whole.
   */
  static Map<String, Set<Use>> in(IStandardExpression expression, Use use) {
    Map<String, Set<Use>> uses = new HashMap<>();
    add(expression, use, uses);
    return uses;
  }

  private static void add(
      @Nullable AssignationSequence sequence, Use use, Map<String, Set<Use>> uses) {
    if (sequence != null) {
      for (Assignation each : sequence) {
        add(each.getLeft(), Use.COMPUTED, uses);
        add(each.getRight(), use, uses);
      }
    }
  }

  private static void add(
      @Nullable IStandardExpression expression, Use use, Map<String, Set<Use>> uses) {
    // The use of an operand whose text goes into this expression's value.
    Use part =
        use == Use.SHOWN || use == Use.SERIALIZED || use == Use.LINKED ? Use.SHOWN : Use.COMPUTED;
    if (expression instanceof IStandardVariableExpression variable) {
      uses.computeIfAbsent(variable.getExpression(), source -> EnumSet.noneOf(Use.class)).add(use);
    } else if (expression instanceof ConditionalExpression choice) {
      add(choice.getConditionExpression(), Use.TESTED, uses);
      add(choice.getThenExpression(), use, uses);
      add(choice.getElseExpression(), use, uses);
    } else if (expression instanceof DefaultExpression choice) {
      add(choice.getQueriedExpression(), Use.PRESENT, uses);
      add(choice.getQueriedExpression(), use, uses);
      add(choice.getDefaultExpression(), use, uses);
    } else if (expression instanceof NegationExpression not) {
      add(not.getOperand(), Use.TESTED, uses);
    } else if (expression instanceof MinusExpression minus) {
      add(minus.getOperand(), part, uses);
    } else if (expression instanceof BinaryOperationExpression binary) {
      add(binary.getLeft(), operandUse(binary, binary.getRight(), part), uses);
      add(binary.getRight(), operandUse(binary, binary.getLeft(), part), uses);
    } else if (expression instanceof LinkExpression link) {
      add(link.getBase(), Use.COMPUTED, uses);
      add(link.getParameters(), part, uses);
      add(link.getParameters(), Use.LINKED, uses);
    } else if (expression instanceof MessageExpression message) {
      uses.computeIfAbsent(MESSAGE, source -> EnumSet.noneOf(Use.class)).add(part);
      add(message.getBase(), Use.COMPUTED, uses);
      if (message.hasParameters()) {
        message.getParameters().forEach(parameter -> add(parameter, part, uses));
      }
    } else if (expression instanceof FragmentExpression fragment) {
      add(fragment.getTemplateName(), Use.UNKNOWN, uses);
      add(fragment.getFragmentSelector(), Use.COMPUTED, uses);
      add(fragment.getParameters(), use == Use.UNKNOWN ? Use.LOCAL : Use.KEPT, uses);
    }
  }

  private static Use operandUse(
      BinaryOperationExpression binary, IStandardExpression other, Use part) {
    if (binary instanceof AndExpression || binary instanceof OrExpression) {
      return Use.TESTED;
    } else if (binary instanceof EqualsNotEqualsExpression) {
      return other instanceof NullTokenExpression
          ? Use.PRESENT
          : other instanceof IStandardVariableExpression ? Use.COMPARED : Use.MATCHED;
    }
    return binary instanceof GreaterLesserExpression ? Use.MATCHED : part;
  }
}
