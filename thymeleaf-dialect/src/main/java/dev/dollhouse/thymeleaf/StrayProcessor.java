package dev.dollhouse.thymeleaf;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.AbstractProcessor;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.IElementTagProcessor;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.processor.element.MatchingAttributeName;
import org.thymeleaf.processor.element.MatchingElementName;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Fails on {@code cache:} markup that belongs to no block, such as {@code cache:key} without {@code
 * cache:ttl}. It would otherwise be silently ignored.
 */
final class StrayProcessor extends AbstractProcessor implements IElementTagProcessor {
  private final String prefix;
  private final boolean forElements;

  private StrayProcessor(TemplateMode mode, String prefix, boolean forElements) {
    super(mode, BlockProcessors.PRECEDENCE + 10);
    this.prefix = prefix;
    this.forElements = forElements;
  }

  static List<IProcessor> of(TemplateMode mode, String prefix) {
    return List.of(new StrayProcessor(mode, prefix, true), new StrayProcessor(mode, prefix, false));
  }

  @Override
  public @Nullable MatchingElementName getMatchingElementName() {
    return forElements
        ? MatchingElementName.forAllElementsWithPrefix(getTemplateMode(), prefix)
        : null;
  }

  @Override
  public @Nullable MatchingAttributeName getMatchingAttributeName() {
    return forElements
        ? null
        : MatchingAttributeName.forAllAttributesWithPrefix(getTemplateMode(), prefix);
  }

  @Override
  public void process(
      ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
    Place place = Place.of(tag, RecordingContext.unwrap(context));
    if (!forElements) {
      Markup.options(tag, prefix, place);
    } else if (tag.getElementCompleteName().contains(":")) {
      // With a dash, as in <cache-status>, it is the page's own custom element.
      throw place.mistake(
          "<"
              + tag.getElementCompleteName()
              + "> is not an element. Use <"
              + prefix
              + ":fragment> or <"
              + prefix
              + ":hole>.");
    }
  }
}
