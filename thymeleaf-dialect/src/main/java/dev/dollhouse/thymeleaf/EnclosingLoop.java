package dev.dollhouse.thymeleaf;

import dev.dollhouse.thymeleaf.Inclusion.Parameter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IProcessableElementTag;

/**
 * A {@code th:each} whose body is one block in fixed markup, either in place or in a fragment that
 * it includes. It is run as a cached loop, since Thymeleaf's own iteration costs more than the
 * hits.
 *
 * @param outer the markup in the loop's own template
 * @param inner the markup in the included fragment, if there is one
 * @param template the included fragment's template, if there is one
 * @param ttl the block's attribute, by which {@link ParsedBlocks} knows it
 */
record EnclosingLoop(
    Loop loop,
    Surroundings outer,
    @Nullable Surroundings inner,
    @Nullable TemplateData template,
    List<Parameter> parameters,
    IAttribute ttl) {

  /** A call of any method but a helper's, such as {@code #strings.trim}. */
  private static final Pattern CALL =
      Pattern.compile("(?<![#\\w])\\w+\\??\\.\\w+\\s*\\(|[)\\]]\\??\\.\\w+\\s*\\(");

  /**
   * Returns the loop around a block in the same template, or null if it cannot be run as a cached
   * loop.
   */
  static @Nullable EnclosingLoop around(Loop loop, Surroundings outer, String prefix) {
    return checked(loop, outer, null, null, List.of(), prefix);
  }

  /** Like {@link #around}, for a loop that includes a fragment. */
  static @Nullable EnclosingLoop including(
      Loop loop,
      Surroundings outer,
      Inclusion inclusion,
      TemplateModel fragment,
      String prefix,
      IEngineContext context) {
    if (fragment.getTemplateMode() != context.getTemplateMode()) {
      return null;
    }
    IModel body = context.getModelFactory().createModel();
    body.addModel(fragment);
    Surroundings inner = Surroundings.of(body, prefix, context);
    List<Parameter> parameters = inner == null ? null : inclusion.parametersOf(fragment, context);
    return parameters == null
        ? null
        : checked(loop, outer, inner, fragment.getTemplateData(), parameters, prefix);
  }

  /**
   * Returns the loop, or null if running it as a cached loop could change the output.
   *
   * <p>A cached loop evaluates the arguments, keys and conditions of all items before it renders
   * the first. That is safe only if those expressions use no object that the items share, and call
   * no method on an item.
   */
  private static @Nullable EnclosingLoop checked(
      Loop loop,
      Surroundings outer,
      @Nullable Surroundings inner,
      @Nullable TemplateData template,
      List<Parameter> parameters,
      String prefix) {
    IProcessableElementTag block = (inner != null ? inner : outer).element();
    IAttribute ttl =
        Markup.isElement(block, prefix, BlockProcessors.ELEMENT)
            ? block.getAttribute("ttl")
            : block.getAttribute(prefix, "ttl");
    Set<String> ofLoop = Loop.namesIn(loop.source());
    Set<String> ofBlock = new HashSet<>(ofLoop);
    for (Parameter each : parameters) {
      String source = each.argument().expression().getStringRepresentation();
      if (!mayRunEarly(source, ofLoop)) {
        return null;
      } else if (ofLoop.contains(each.argument().variable()) || !Loop.usesOnly(Set.of(), source)) {
        ofBlock.add(each.name());
      } else {
        ofBlock.remove(each.name());
      }
    }
    boolean isSafe =
        Stream.of(block.getAllAttributes())
            .filter(each -> Markup.runsBeforeLookup(each, block, prefix))
            .allMatch(each -> mayRunEarly(each.getValue(), ofBlock));
    return ttl != null && isSafe
        ? new EnclosingLoop(loop, outer, inner, template, parameters, ttl)
        : null;
  }

  private static boolean mayRunEarly(@Nullable String expression, Set<String> ofItem) {
    return Loop.usesOnly(ofItem, expression) && !CALL.matcher(String.valueOf(expression)).find();
  }

  String before() {
    return inner == null ? outer.before() : outer.before() + inner.before();
  }

  String after() {
    return inner == null ? outer.after() : inner.after() + outer.after();
  }

  /** Gives the context the elements and the template that it would have where the block stands. */
  void enter(IEngineContext context) {
    // The first tag is the loop's own, which Thymeleaf has already put on the stack.
    open(outer.tags().subList(1, outer.tags().size()), context);
    if (inner != null) {
      context.setTemplateData(template);
      open(inner.tags(), context);
    }
  }

  private static void open(List<IProcessableElementTag> tags, IEngineContext context) {
    for (IProcessableElementTag tag : tags) {
      context.increaseLevel();
      context.setElementTag(tag);
    }
  }
}
