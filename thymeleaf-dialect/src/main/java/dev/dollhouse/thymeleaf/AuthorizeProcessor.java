package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.Reflection;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Source;
import java.net.URL;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.element.AbstractElementTagProcessor;
import org.thymeleaf.processor.element.IElementProcessor;
import org.thymeleaf.processor.element.IElementTagProcessor;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Makes Spring Security's attributes reads of the block that they are in. A hit asks Spring
 * Security again, so everyone who gets the same answers shares an entry, whatever decides those.
 */
final class AuthorizeProcessor extends AbstractElementTagProcessor {
  private static final String PREFIX = "sec";
  private static final String URL = "authorize-url";
  private static final int JUST_BEFORE_CHECKS = 299;
  private static final int JUST_BEFORE_TEXT = 1299;

  private final String attribute;

  private AuthorizeProcessor(TemplateMode mode, String attribute, int precedence) {
    super(mode, PREFIX, null, false, attribute, true, precedence);
    this.attribute = attribute;
  }

  static List<AuthorizeProcessor> of(TemplateMode mode) {
    return List.of(
        new AuthorizeProcessor(mode, URL, JUST_BEFORE_CHECKS),
        new AuthorizeProcessor(mode, "authorize", JUST_BEFORE_CHECKS),
        new AuthorizeProcessor(mode, "authorize-expr", JUST_BEFORE_CHECKS),
        new AuthorizeProcessor(mode, "authentication", JUST_BEFORE_TEXT));
  }

  @Override
  protected void doProcess(
      ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
    RenderRecorder recorder = context instanceof RecordingContext own ? own.recorder() : null;
    IAttribute written = tag.getAttribute(PREFIX, attribute);
    if (recorder == null || written == null) {
      return;
    }
    for (IElementProcessor processor : written.getAttributeDefinition().getAssociatedProcessors()) {
      if (processor.getPrecedence() > getPrecedence()
          && processor instanceof IElementTagProcessor real) {
        Result result =
            recorder
                .reads()
                .callUnchecked(
                    new Check(
                        PREFIX + ':' + attribute + "=\"" + written.getValue() + '"', real, tag));
        recorder.reads().testPresence(result);
        recorder.reads().show(result);
        handler.removeAttribute(written.getAttributeDefinition().getAttributeName());
        if (result.value() instanceof String text) {
          handler.setBody(text, false);
        } else if (Boolean.FALSE.equals(result.value())) {
          handler.removeElement();
        }
        return;
      }
    }
  }

  /**
   * Runs Spring Security's processor. Gives the text that it writes, or else whether the element
   * stays.
   */
  private record Check(String source, IElementTagProcessor processor, IProcessableElementTag tag)
      implements Operation {
    @Override
    public Kind kind() {
      return Kind.CODE;
    }

    @Override
    public Object apply(Source from, @Nullable Object[] arguments) {
      var answer = new AtomicReference<Object>(true);
      BlockContext use = BlockContext.of(from);
      processor.process(
          // This one casts its context to Thymeleaf's own. What it reads is seen in the request.
          source.startsWith(PREFIX + ':' + URL) ? use.view().raw : use.context(),
          tag,
          Reflection.newProxy(
              IElementTagStructureHandler.class,
              (proxy, method, values) -> {
                if (method.getName().equals("removeElement")) {
                  answer.set(false);
                } else if (method.getName().equals("setBody")) {
                  answer.set(String.valueOf(requireNonNull(values)[0]));
                }
                return null;
              }));
      return requireNonNull(answer.get());
    }

    @Override
    public String describe(List<String> arguments) {
      return source;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Check check && source.equals(check.source);
    }

    @Override
    public int hashCode() {
      return source.hashCode();
    }

    @Override
    public String toString() {
      return source;
    }
  }
}
