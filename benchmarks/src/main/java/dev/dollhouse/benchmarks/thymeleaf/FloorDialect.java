package dev.dollhouse.benchmarks.thymeleaf;

import dev.dollhouse.benchmarks.catalog.Product;
import java.util.List;
import java.util.Set;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.dialect.AbstractProcessorDialect;
import org.thymeleaf.engine.AttributeName;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.AbstractAttributeTagProcessor;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.standard.StandardDialect;
import org.thymeleaf.templatemode.TemplateMode;

/** Replaces a {@code floor:card} element with ready text: no key, no store and no checks. */
final class FloorDialect extends AbstractProcessorDialect {
  private final List<String> cards;

  /** Takes the rendered cards of the products with ids 1, 2, 3 and so on. */
  FloorDialect(List<String> cards) {
    super("Floor", "floor", StandardDialect.PROCESSOR_PRECEDENCE);
    this.cards = cards;
  }

  @Override
  public Set<IProcessor> getProcessors(String prefix) {
    return Set.of(
        new AbstractAttributeTagProcessor(
            TemplateMode.HTML, prefix, null, false, "card", true, 0, false) {
          @Override
          protected void doProcess(
              ITemplateContext context,
              IProcessableElementTag tag,
              AttributeName name,
              String value,
              IElementTagStructureHandler handler) {
            Product product = (Product) context.getVariable("p");
            handler.replaceWith(cards.get((int) product.getId() - 1), false);
          }
        });
  }
}
