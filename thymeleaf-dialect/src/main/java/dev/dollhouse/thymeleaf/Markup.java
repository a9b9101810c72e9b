package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Range;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Options;
import dev.dollhouse.internal.key.TextNormalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.AttributeDefinition;
import org.thymeleaf.engine.ElementName;
import org.thymeleaf.model.AttributeValueQuotes;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IModelFactory;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.IStandaloneElementTag;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.standard.expression.StandardExpressions;
import org.thymeleaf.util.EscapedAttributeUtils;

/**
 * A block's element, taken apart.
 *
 * @param options the values of the {@code cache:} attributes
 * @param each the value of {@code th:each}, if the block is a cached loop
 * @param outerAttributes a tag with the attributes that run outside the block, such as {@code
 *     th:if}
 * @param body the element without any of those
 */
record Markup(
    Map<String, String> options,
    @Nullable String each,
    @Nullable IStandaloneElementTag outerAttributes,
    List<ITemplateEvent> body) {
  /**
   * The precedences of the attributes that run outside a block: after {@code th:switch}, whose
   * cases are in the body, and before the attributes that make output.
   */
  private static final Range<Integer> OUTER = Range.open(250, 700);

  static Markup of(IModel model, String prefix, Place place, ITemplateContext context) {
    var tag = (IProcessableElementTag) model.get(0);
    IModelFactory factory = context.getModelFactory();
    var th = new StandardMarkup(context.getConfiguration());
    Map<String, String> options = options(tag, prefix, place);
    if (!context
        .getConfiguration()
        .getExecutionAttributes()
        .containsKey(StandardExpressions.STANDARD_EXPRESSION_PARSER_ATTRIBUTE_NAME)) {
      refuseExpressions(options, place);
    }

    // Thymeleaf inserts a fragment before it runs any other attribute, and a replaced element never
    // loops.
    boolean replaces = th.hasAny(tag, "replace");
    boolean inserts = replaces || th.hasAny(tag, "insert", "include");
    IAttribute each = replaces ? null : th.attribute(tag, "each");
    Map<String, String> outer = new LinkedHashMap<>();
    IProcessableElementTag bare = tag;
    for (IAttribute attribute : tag.getAllAttributes()) {
      boolean outerAttributes = !inserts && isOuter(attribute) && !isOption(attribute, tag, prefix);
      if (outerAttributes) {
        outer.put(attribute.getAttributeCompleteName(), attribute.getValue());
      }
      if (outerAttributes || attribute.equals(each) || isOption(attribute, tag, prefix)) {
        bare = factory.removeAttribute(bare, attribute.getAttributeDefinition().getAttributeName());
      }
    }
    List<ITemplateEvent> body =
        events(
            bare,
            model,
            isElement(tag, prefix, BlockProcessors.ELEMENT) ? th.block() : null,
            factory);
    return new Markup(
        options,
        each == null ? null : value(each, tag),
        outer.isEmpty() ? null : OuterAttributes.tag(outer, factory),
        body);
  }

  /** Returns the options by name, having checked that all are known and that ttl is among them. */
  @CanIgnoreReturnValue
  static Map<String, String> options(IProcessableElementTag tag, String prefix, Place place) {
    Map<String, String> options = new HashMap<>();
    for (IAttribute attribute : tag.getAllAttributes()) {
      if (isOption(attribute, tag, prefix)) {
        String name = attribute.getAttributeDefinition().getAttributeName().getAttributeName();
        String written = attribute.getAttributeCompleteName();
        String value = value(attribute, tag);
        if (!Options.NAMES.contains(name)) {
          throw place.mistake(
              written
                  + " is not an attribute of a block. Use one of: "
                  + String.join(", ", Options.NAMES)
                  + ".");
        } else if (TextNormalizer.trim(value).isEmpty()) {
          throw place.mistake(
              name.equals("ttl")
                  ? Options.MISSING_TTL
                  : written + " is empty. Give it a value, or remove it.");
        } else if (options.put(name, value) != null) {
          throw place.mistake(name + " is given twice. Remove one.");
        }
      }
    }
    if (!options.containsKey("ttl")) {
      throw place.mistake(Options.MISSING_TTL);
    }
    return options;
  }

  private static void refuseExpressions(Map<String, String> options, Place place) {
    options.forEach(
        (name, value) -> {
          if (OptionValue.HAS_EXPRESSION.matcher(value).find()) {
            throw place.mistake(
                name
                    + " holds an expression, and this engine has no dialect that evaluates one. Add StandardDialect, or write a fixed value.");
          }
        });
  }

  static boolean isOption(IAttribute attribute, IProcessableElementTag tag, String prefix) {
    AttributeDefinition definition = attribute.getAttributeDefinition();
    return prefix.equals(definition.getAttributeName().getPrefix())
        || (isElement(tag, prefix, BlockProcessors.ELEMENT)
            && !attribute.getAttributeCompleteName().startsWith("xmlns:")
            && !definition.hasAssociatedProcessors());
  }

  static boolean isElement(IProcessableElementTag tag, String prefix, String element) {
    ElementName name = tag.getElementDefinition().getElementName();
    return prefix.equals(name.getPrefix()) && name.getElementName().equals(element);
  }

  /** Tells whether an attribute of a block's element is evaluated on a hit too. */
  static boolean runsBeforeLookup(IAttribute attribute, IProcessableElementTag tag, String prefix) {
    String name = attribute.getAttributeDefinition().getAttributeName().getAttributeName();
    return isOption(attribute, tag, prefix)
        ? name.equals("key") || name.equals("if")
        : isOuter(attribute);
  }

  private static boolean isOuter(IAttribute attribute) {
    return attribute.getAttributeDefinition().getAssociatedProcessors().stream()
        .anyMatch(each -> OUTER.contains(each.getPrecedence()));
  }

  static String value(IAttribute attribute, IProcessableElementTag tag) {
    return requireNonNullElse(
        EscapedAttributeUtils.unescapeAttribute(tag.getTemplateMode(), attribute.getValue()), "");
  }

  /** Returns an element's events with another first tag and, if one is given, another name. */
  static List<ITemplateEvent> events(
      IProcessableElementTag first, IModel model, @Nullable String name, IModelFactory factory) {
    List<ITemplateEvent> events = new ArrayList<>(List.of(first));
    for (int i = 1; i < model.size(); i++) {
      events.add(model.get(i));
    }
    if (name != null) {
      rename(events, name, factory);
    }
    return events;
  }

  private static void rename(List<ITemplateEvent> element, String name, IModelFactory factory) {
    Map<String, String> attributes = ((IProcessableElementTag) element.get(0)).getAttributeMap();
    if (element.size() == 1) {
      element.set(
          0,
          factory.createStandaloneElementTag(
              name, attributes, AttributeValueQuotes.DOUBLE, false, true));
    } else {
      element.set(
          0, factory.createOpenElementTag(name, attributes, AttributeValueQuotes.DOUBLE, false));
      element.set(element.size() - 1, factory.createCloseElementTag(name));
    }
  }
}
