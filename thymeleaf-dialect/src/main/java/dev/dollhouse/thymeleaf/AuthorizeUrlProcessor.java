package dev.dollhouse.thymeleaf;

import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.element.AbstractElementTagProcessor;
import org.thymeleaf.processor.element.IElementProcessor;
import org.thymeleaf.processor.element.IElementTagProcessor;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Runs {@code sec:authorize-url} on Thymeleaf's own context, to which it casts whatever it is
 * given. What it reads is still seen, since variables are request attributes there.
 */
final class AuthorizeUrlProcessor extends AbstractElementTagProcessor {
  private static final String PREFIX = "sec";
  private static final String ATTRIBUTE = "authorize-url";
  private static final int JUST_BEFORE_SPRING_SECURITY = 299;

  AuthorizeUrlProcessor(TemplateMode mode) {
    super(mode, PREFIX, null, false, ATTRIBUTE, true, JUST_BEFORE_SPRING_SECURITY);
  }

  @Override
  protected void doProcess(
      ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
    if (context instanceof Watcher) {
      for (IElementProcessor processor :
          tag.getAttribute(PREFIX, ATTRIBUTE).getAttributeDefinition().getAssociatedProcessors()) {
        if (processor.getPrecedence() > getPrecedence()
            && processor instanceof IElementTagProcessor real) {
          real.process(Watcher.unwrap(context), tag, handler);
          return;
        }
      }
    }
  }
}
