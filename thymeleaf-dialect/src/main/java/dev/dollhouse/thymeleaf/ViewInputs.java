package dev.dollhouse.thymeleaf;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.context.WebEngineContext;
import org.thymeleaf.engine.AttributeName;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.inline.IInliner;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.standard.expression.Fragment;
import org.thymeleaf.standard.expression.IStandardExpression;
import org.thymeleaf.standard.inline.StandardHTMLInliner;
import org.thymeleaf.standard.processor.StandardSwitchTagProcessor;

/**
 * The inputs that stand for the state of Thymeleaf and its dialects, such as the locale, and how to
 * read and key them.
 */
final class ViewInputs {
  static final String LAYOUT_FRAGMENTS = "LayoutDialect::FragmentCollection";

  /** The inlining mode and the resolution attributes, which nearly every body depends on. */
  static final Input SETTING = new Input(Kind.VIEW, "th:inline");

  static final Input LOCALE = new Input(Kind.VIEW, "#locale");
  static final Input TEMPLATE = new Input(Kind.VIEW, "#template");
  static final Input TEMPLATE_STACK = new Input(Kind.VIEW, "#templateStack");
  static final Input ELEMENT_STACK = new Input(Kind.VIEW, "#elementStack");
  static final Input VARIABLE_NAMES = new Input(Kind.VIEW, "#variableNames");

  /**
   * Whether there is a session. Without one, Thymeleaf answers {@code session.x} itself, and the
   * request's wrapper sees no read.
   */
  static final Input HAS_SESSION = new Input(Kind.VIEW, "#session");

  static final List<Input> ALWAYS = List.of(SETTING);

  static final String SWITCH = "th:switch";

  private ViewInputs() {}

  /**
   * Returns the input for a variable. A dialect's internal variable gets the kind {@code VIEW}, so
   * that {@code ignore} cannot leave it out of the key.
   */
  static Input of(String name) {
    if (name.length() < 15) {
      return Input.variable(name);
    } else if (name.equals(StandardSwitchTagProcessor.SWITCH_VARIABLE_NAME)) {
      return new Input(Kind.VIEW, SWITCH);
    }
    boolean own =
        name.contains("::")
            || name.startsWith("%%")
            || name.equals(FormObject.VARIABLE)
            || name.equals("thymeleafFieldBindStatus");
    return new Input(own ? Kind.VIEW : Kind.VARIABLE, name);
  }

  static @Nullable Object read(Input input, View view) {
    IEngineContext context = view.raw;
    return switch (input.name()) {
      case "th:inline" -> setting(context);
      case "#locale" -> context.getLocale();
      case "#template" -> context.getTemplateData().getTemplate();
      case "#templateStack" ->
          context.getTemplateStack().stream().map(TemplateData::getTemplate).toList();
      case "#elementStack" ->
          context.getElementStack().stream()
              .map(IProcessableElementTag::toString)
              .distinct()
              .toList();
      case "#variableNames" -> new TreeSet<>(context.getVariableNames());
      case "#session" -> view.exchange != null && view.exchange.hasSession();
      case SWITCH -> view.variable(StandardSwitchTagProcessor.SWITCH_VARIABLE_NAME);
      default -> view.variable(input.name());
    };
  }

  private static @Nullable Object setting(IEngineContext context) {
    IInliner inliner = context.getInliner();
    String name =
        inliner == null
            ? null
            : inliner instanceof StandardHTMLInliner ? "" : inliner.getClass().getName();
    Map<String, Object> attributes = context.getTemplateResolutionAttributes();
    return attributes == null ? name : Arrays.asList(name, attributes);
  }

  /**
   * Returns a keyable form of one of Thymeleaf's own objects, such as a fragment. Returns any other
   * value unchanged.
   */
  static @Nullable Object keyable(@Nullable Object value, Templates templates) {
    if (value instanceof Fragment fragment) {
      IModel model = fragment.getTemplateModel();
      return new Body(
          model == null ? "" : templates.digest(model),
          keyableValues(fragment.getParameters(), templates));
    } else if (value instanceof IModel model) {
      return new Body(templates.digest(model), null);
    } else if (value instanceof AttributeName name) {
      return new Body("attribute", name.toString());
    } else if (value instanceof IStandardExpression expression) {
      return new Body("", expression.getStringRepresentation());
    } else if (value instanceof WebEngineContext.RequestParameterValues values) {
      return List.of("param", new ArrayList<>(values));

    } else if (value instanceof Map<?, ?> map && isOfModels(map)) {
      return keyableValues(map, templates);
    }
    return value;
  }

  /** Tells the Layout Dialect's collection of a page's fragments from the application's maps. */
  private static boolean isOfModels(Map<?, ?> map) {
    Object first =
        map.getClass() == LinkedHashMap.class ? Iterables.getFirst(map.values(), null) : null;
    return (first instanceof ArrayList<?> list && !list.isEmpty() ? list.get(0) : first)
        instanceof IModel;
  }

  private static @Nullable Object keyableValues(@Nullable Map<?, ?> map, Templates templates) {
    if (map == null) {
      return null;
    }
    Map<Object, @Nullable Object> keyed = new LinkedHashMap<>();
    map.forEach(
        (name, value) ->
            keyed.put(
                name,
                value instanceof ArrayList<?> list
                    ? list.stream().map(each -> keyable(each, templates)).toList()
                    : keyable(value, templates)));
    return keyed;
  }

  /** Markup that a caller passed in. */
  private record Body(String digest, @Nullable Object parameters) {}
}
