package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.Reflection;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Portable;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Source;
import java.net.URL;
import java.util.List;
import java.util.Objects;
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
import org.thymeleaf.util.ProcessorConfigurationUtils;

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
    IElementTagProcessor real = processorOf(written);
    if (real == null) {
      return;
    }
    Result result =
        recorder.reads().callUnchecked(new Check(attribute, written.getValue(), real, tag));
    recorder.reads().testPresence(result);
    recorder.reads().show(result);
    handler.removeAttribute(written.getAttributeDefinition().getAttributeName());
    if (result.value() instanceof String text) {
      handler.setBody(text, false);
    } else if (Boolean.FALSE.equals(result.value())) {
      handler.removeElement();
    }
  }

  /**
   * Returns Spring Security's processor for an attribute: the next in line after this processor.
   */
  private static @Nullable IElementTagProcessor processorOf(IAttribute attribute) {
    boolean passed = false;
    for (IElementProcessor each : attribute.getAttributeDefinition().getAssociatedProcessors()) {
      if (ProcessorConfigurationUtils.unwrap(each) instanceof AuthorizeProcessor) {
        passed = true;
      } else if (passed && each instanceof IElementTagProcessor real) {
        return real;
      }
    }
    return null;
  }

  /**
   * The read that runs Spring Security's processor. Its result is the text that the processor
   * writes or, if it writes none, whether the element stays.
   */
  private record Check(
      String attribute,
      @Nullable String value,
      IElementTagProcessor processor,
      IProcessableElementTag tag)
      implements Operation, Portable {
    private record Published(String attribute, @Nullable String value, TemplateMode mode)
        implements Form {
      @Override
      public Check restore(Portable.Place place) {
        IProcessableElementTag tag =
            BlockContext.of(place.source())
                .view()
                .raw
                .getConfiguration()
                .getModelFactory(mode)
                .createOpenElementTag("div", PREFIX + ':' + attribute, value);
        return new Check(
            attribute,
            value,
            requireNonNull(processorOf(tag.getAttribute(PREFIX, attribute))),
            tag);
      }
    }

    @Override
    public Form portable(Source source) {
      return new Published(attribute, value, tag.getTemplateMode());
    }

    @Override
    public Kind kind() {
      return Kind.CODE;
    }

    @Override
    public Object apply(Source from, @Nullable Object[] arguments) {
      var answer = new AtomicReference<Object>(true);
      BlockContext scope = BlockContext.of(from);
      processor.process(
          // sec:authorize-url casts its context to Thymeleaf's own class. Its reads are still
          // recorded, by the request's wrapper.
          attribute.equals(URL) ? scope.view().raw : scope.context(),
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
      return toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Check check
          && attribute.equals(check.attribute)
          && Objects.equals(value, check.value);
    }

    @Override
    public int hashCode() {
      return Objects.hash(attribute, value);
    }

    @Override
    public String toString() {
      return PREFIX + ':' + attribute + "=\"" + value + '"';
    }
  }
}
