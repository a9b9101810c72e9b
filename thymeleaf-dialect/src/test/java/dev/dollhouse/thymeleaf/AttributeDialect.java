package dev.dollhouse.thymeleaf;

import java.util.Set;
import java.util.function.BiConsumer;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.dialect.AbstractProcessorDialect;
import org.thymeleaf.engine.AttributeName;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.AbstractAttributeTagProcessor;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.templatemode.TemplateMode;

/** An application's own dialect, with one attribute under the prefix {@code my}. */
final class AttributeDialect extends AbstractProcessorDialect {
  private final String attribute;
  private final BiConsumer<ITemplateContext, IElementTagStructureHandler> action;

  /**
   * The attribute runs before blocks do if the precedence is below that of {@link CacheDialect}.
   */
  AttributeDialect(
      String attribute,
      int precedence,
      BiConsumer<ITemplateContext, IElementTagStructureHandler> action) {
    super(attribute, "my", precedence);
    this.attribute = attribute;
    this.action = action;
  }

  @Override
  public Set<IProcessor> getProcessors(String prefix) {
    return Set.of(
        new AbstractAttributeTagProcessor(
            TemplateMode.HTML,
            prefix,
            null,
            false,
            attribute,
            true,
            getDialectProcessorPrecedence(),
            true) {
          @Override
          protected void doProcess(
              ITemplateContext context,
              IProcessableElementTag tag,
              AttributeName name,
              String value,
              IElementTagStructureHandler handler) {
            action.accept(context, handler);
          }
        });
  }
}
