package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.standard.expression.Assignation;
import org.thymeleaf.standard.expression.Fragment;
import org.thymeleaf.standard.expression.FragmentExpression;
import org.thymeleaf.standard.expression.FragmentSignatureUtils;
import org.thymeleaf.standard.expression.IStandardExpression;

/**
 * A {@code th:replace} or {@code th:insert} that names the same fragment every time.
 *
 * @param target the fragment expression without its arguments
 * @param arguments each {@link Argument}, in order, by the name that the expression gives it
 * @param positional whether those names only stand for positions
 */
record Inclusion(
    IAttribute attribute,
    FragmentExpression target,
    Map<String, Object> arguments,
    boolean positional) {

  /**
   * One argument of the fragment.
   *
   * @param variable {@code product} for the argument {@code ${product}}, or null if the argument is
   *     not a plain variable
   */
  record Argument(IStandardExpression expression, @Nullable String variable) {}

  /** An argument with the name that the fragment knows it by. */
  record Parameter(String name, Argument argument) {}

  /** Returns null if the fragment's name is computed, or an argument is itself a fragment. */
  static @Nullable Inclusion of(IProcessableElementTag tag, ITemplateContext context) {
    var th = new StandardMarkup(context.getConfiguration());
    IAttribute replace = th.attribute(tag, "replace");
    IAttribute attribute = replace != null ? replace : th.attribute(tag, "insert");
    String source = attribute == null ? "" : Markup.value(attribute, tag).strip();
    if (attribute == null
        || th.hasAny(tag, "include")
        || source.contains("__")
        || source.lastIndexOf("~{") > 0) {
      return null;
    }
    FragmentExpression call =
        FragmentExpression.parseFragmentExpression(
            source.startsWith("~{") ? source : "~{" + source + '}');
    if (call == null
        || call.equals(FragmentExpression.EMPTY_FRAGMENT_EXPRESSION)
        || !isFixed(call.getTemplateName())
        || !isFixed(call.getFragmentSelector())) {
      return null;
    }
    Map<String, Object> arguments = new LinkedHashMap<>();
    for (Assignation each : call.hasParameters() ? call.getParameters() : List.<Assignation>of()) {
      Matcher plain = OptionValue.PLAIN_VARIABLE.matcher(each.getRight().getStringRepresentation());
      var argument = new Argument(each.getRight(), plain.matches() ? plain.group(1) : null);
      if (!isFixed(each.getLeft())
          || arguments.put(String.valueOf(each.getLeft().execute(context)), argument) != null) {
        return null;
      }
    }
    return new Inclusion(
        attribute,
        new FragmentExpression(call.getTemplateName(), call.getFragmentSelector(), null, false),
        arguments,
        call.hasSyntheticParameters());
  }

  private static boolean isFixed(@Nullable IStandardExpression part) {
    return part == null || !part.getStringRepresentation().contains("{");
  }

  /** Returns the fragment as it is now, or null if there is none. */
  @Nullable TemplateModel fragment(ITemplateContext context) {
    return target.execute(context) instanceof Fragment found ? found.getTemplateModel() : null;
  }

  /**
   * Matches the arguments to a fragment's signature. Returns null if the arguments are positional
   * and the fragment has no signature.
   */
  @Nullable List<Parameter> parametersOf(TemplateModel fragment, ITemplateContext context) {
    String signature = "";
    if (fragment.get(1) instanceof IProcessableElementTag first) {
      IAttribute declared =
          new StandardMarkup(context.getConfiguration()).attribute(first, "fragment");
      signature = declared == null ? "" : Markup.value(declared, first);
    }
    if (signature.isBlank() && positional) {
      return null;
    }
    Map<String, Object> named =
        signature.isBlank()
            ? arguments
            : requireNonNullElse(
                FragmentSignatureUtils.processParameters(
                    FragmentSignatureUtils.parseFragmentSignature(
                        context.getConfiguration(), signature),
                    arguments,
                    positional),
                Map.of());
    List<Parameter> parameters = new ArrayList<>(arguments.size());
    for (Object argument : arguments.values()) {
      named.forEach(
          (name, each) -> {
            if (each == argument) {
              parameters.add(new Parameter(name, (Argument) argument));
            }
          });
    }
    return parameters;
  }
}
