package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.store.Input;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.engine.AbstractTemplateHandler;
import org.thymeleaf.model.AttributeValueQuotes;
import org.thymeleaf.model.IModelFactory;
import org.thymeleaf.model.IStandaloneElementTag;

/**
 * Runs the attributes that stay outside a block, such as {@code th:if} and {@code th:with}. They
 * run on an empty element, to find out whether the block is shown and which variables they define.
 */
final class OuterAttributes extends AbstractTemplateHandler {
  private final IStandaloneElementTag tag;
  private final RecordingContext context;
  private final EventProcessor processor;
  private boolean shown;

  OuterAttributes(IStandaloneElementTag tag, View view) {
    this.tag = tag;
    this.context =
        view.context instanceof RecordingContext outer ? outer : RecordingContext.of(view);
    this.processor = new EventProcessor(context, this);
  }

  static IStandaloneElementTag tag(Map<String, String> attributes, IModelFactory factory) {
    return factory.createStandaloneElementTag(
        "guard", attributes, AttributeValueQuotes.DOUBLE, false, true);
  }

  /** Returns what the attributes define, or null if they drop the element. */
  @Nullable Map<Input, Result> run() {
    Map<Input, Result> defined = new LinkedHashMap<>();
    shown = false;
    context.noteDefinitionsIn(defined);
    try {
      tag.accept(processor);
    } finally {
      context.noteDefinitionsIn(null);
    }
    return shown ? defined : null;
  }

  @Override
  public void handleStandaloneElement(IStandaloneElementTag element) {
    shown = true;
  }
}
