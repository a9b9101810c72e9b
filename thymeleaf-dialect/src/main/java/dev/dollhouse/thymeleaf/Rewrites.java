package dev.dollhouse.thymeleaf;

import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.processor.element.IElementModelProcessor;
import org.thymeleaf.processor.element.IElementProcessor;
import org.thymeleaf.util.ProcessorConfigurationUtils;

/**
 * Tells whether another dialect may rewrite an element's body before the block sees it. If so, the
 * parsed block cannot be reused. For example, the Layout Dialect merges each page into {@code
 * <head>} and into {@code layout:fragment}.
 */
final class Rewrites {
  static final String LAYOUT_DIALECT = "nz.net.ultraq.";
  static final Set<String> MERGED_BY_LAYOUTS = Set.of("html", "body");

  private Rewrites() {}

  static boolean areImpossible(IModel model, ITemplateContext context) {
    var tag = (IProcessableElementTag) model.get(0);
    for (int i = 1; i < model.size(); i++) {
      if (model.get(i).hasLocation()
          && !model.get(i).getTemplateName().equals(tag.getTemplateName())) {
        return false;
      }
    }
    boolean decorated = context.containsVariable(ViewInputs.LAYOUT_FRAGMENTS);
    if (decorated && MERGED_BY_LAYOUTS.contains(name(tag))) {
      return false;
    }
    for (IProcessableElementTag around : context.getElementStack()) {
      if ((decorated && name(around).equals("head"))
          || (isSameElement(around, tag) && ranForeignAttribute(around, tag))
          || processors(around)
              .anyMatch(
                  each ->
                      each instanceof IElementModelProcessor
                          && isForeign(each)
                          && !isIn(each, LAYOUT_DIALECT))) {
        return false;
      }
    }
    return true;
  }

  static boolean hasLayoutDialect(ITemplateContext context) {
    return context.getConfiguration().getDialects().stream()
        .anyMatch(dialect -> dialect.getClass().getName().startsWith(LAYOUT_DIALECT));
  }

  static boolean isSameElement(ITemplateEvent one, ITemplateEvent other) {
    return one.getLine() == other.getLine()
        && one.getCol() == other.getCol()
        && Objects.equals(one.getTemplateName(), other.getTemplateName());
  }

  private static boolean ranForeignAttribute(
      IProcessableElementTag before, IProcessableElementTag now) {
    return Arrays.stream(before.getAllAttributes())
        .map(IAttribute::getAttributeDefinition)
        .filter(attribute -> !now.hasAttribute(attribute.getAttributeName()))
        .flatMap(attribute -> attribute.getAssociatedProcessors().stream())
        .anyMatch(Rewrites::isForeign);
  }

  static Stream<IElementProcessor> processors(IProcessableElementTag tag) {
    return Stream.concat(
        tag.getElementDefinition().getAssociatedProcessors().stream(),
        Arrays.stream(tag.getAllAttributes())
            .flatMap(each -> each.getAttributeDefinition().getAssociatedProcessors().stream()));
  }

  /**
   * Tells whether all of an element's processors are known, so that none can change it before its
   * block or insertion runs.
   */
  static boolean hasOnlyStandardProcessors(IProcessableElementTag tag) {
    return processors(tag)
        .allMatch(
            each ->
                isIn(each, "org.thymeleaf.standard.")
                    || isIn(each, "org.thymeleaf.spring")
                    || isIn(each, StrayProcessor.class.getName())
                    || keepsBody(each));
  }

  private static boolean isForeign(IElementProcessor processor) {
    return !isIn(processor, "org.thymeleaf.")
        && !isIn(processor, HoleProcessors.class.getName())
        && !keepsBody(processor);
  }

  private static boolean keepsBody(IElementProcessor processor) {
    return Stream.of(
            BlockProcessors.class,
            EnclosingLoops.class,
            SelectedFragments.class,
            TemplateHooks.class)
        .anyMatch(own -> isIn(processor, own.getName()));
  }

  private static boolean isIn(IElementProcessor processor, String prefix) {
    return ProcessorConfigurationUtils.unwrap(processor).getClass().getName().startsWith(prefix);
  }

  static String name(IProcessableElementTag tag) {
    return tag.getElementDefinition().getElementName().getElementName();
  }
}
