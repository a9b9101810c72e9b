package dev.dollhouse.thymeleaf;

import com.google.common.base.Strings;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Input;
import java.net.URL;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.element.AbstractElementTagProcessor;
import org.thymeleaf.processor.element.IElementProcessor;
import org.thymeleaf.processor.element.IElementTagProcessor;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Runs Spring Security's checks inside a block, on Thymeleaf's own context. {@code
 * sec:authorize-url} casts whatever it is given to that; what it reads is still seen, since
 * variables are request attributes there. A {@code sec:authorize} that only checks roles is
 * recorded as a read of those, and not of the user, so that everyone with the same roles shares an
 * entry.
 */
final class AuthorizeProcessor extends AbstractElementTagProcessor {
  private static final String PREFIX = "sec";
  private static final String URL = "authorize-url";
  private static final int JUST_BEFORE_SPRING_SECURITY = 299;
  private static final Pattern ONLY_ROLES =
      Pattern.compile(
          "\\s*+(?:\\$\\{)?(?:[\\s()!]|&&|\\|\\||(?i:and|or|not)\\b|(?:permit|deny)All\\b"
              + "|is(?:Anonymous|Authenticated|FullyAuthenticated|RememberMe)\\(\\)"
              + "|has(?:Any|All)?(?:Roles?|Authority|Authorities)\\((?:[\\s,]|'[^']*+')*+\\))++}?\\s*+");

  private final String attribute;

  private AuthorizeProcessor(TemplateMode mode, String attribute) {
    super(mode, PREFIX, null, false, attribute, true, JUST_BEFORE_SPRING_SECURITY);
    this.attribute = attribute;
  }

  static List<AuthorizeProcessor> of(TemplateMode mode) {
    return Stream.of(URL, "authorize", "authorize-expr")
        .map(attribute -> new AuthorizeProcessor(mode, attribute))
        .toList();
  }

  @Override
  protected void doProcess(
      ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
    RequestState state = RequestState.current();
    if (!(context instanceof RecordingContext) || state == null) {
      return;
    } else if (attribute.equals(URL)) {
      check(context, tag, handler);
    } else if (ONLY_ROLES
        .matcher(Strings.nullToEmpty(tag.getAttributeValue(PREFIX, attribute)))
        .matches()) {
      state.saw(Input.GRANTS);
      state.mute();
      try {
        check(context, tag, handler);
      } finally {
        state.unmute();
      }
    }
  }

  private void check(
      ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
    for (IElementProcessor processor :
        tag.getAttribute(PREFIX, attribute).getAttributeDefinition().getAssociatedProcessors()) {
      if (processor.getPrecedence() > getPrecedence()
          && processor instanceof IElementTagProcessor real) {
        real.process(RecordingContext.unwrap(context), tag, handler);
        return;
      }
    }
  }
}
