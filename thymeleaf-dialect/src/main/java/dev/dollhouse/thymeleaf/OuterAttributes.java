package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.store.Input;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.engine.AbstractTemplateHandler;
import org.thymeleaf.model.AttributeValueQuotes;
import org.thymeleaf.model.IModelFactory;
import org.thymeleaf.model.IStandaloneElementTag;

/**
 * Runs the attributes that stay outside a block, such as {@code th:if} and {@code th:with}, on an
 * empty element, and notes whether it is shown and what they define.
 */
final class OuterAttributes extends AbstractTemplateHandler {
  private final IStandaloneElementTag tag;
  private final RecordingContext watcher;
  private final EventProcessor feed;
  private boolean shown;

  OuterAttributes(IStandaloneElementTag tag, View view) {
    this.tag = tag;
    this.watcher = RecordingContext.of(view);
    this.feed = new EventProcessor(watcher, this);
    watcher.reportTo(view.reads());
  }

  static IStandaloneElementTag tag(Map<String, String> attributes, IModelFactory factory) {
    return factory.createStandaloneElementTag(
        "guard", attributes, AttributeValueQuotes.DOUBLE, false, true);
  }

  /** Returns what the attributes define, or null if they drop the element. */
  @Nullable Map<Input, @Nullable Object> run() {
    Map<Input, @Nullable Object> defined = new LinkedHashMap<>();
    shown = false;
    watcher.noteDefinitionsIn(defined);
    tag.accept(feed);
    return shown ? defined : null;
  }

  @Override
  public void handleStandaloneElement(IStandaloneElementTag element) {
    shown = true;
  }
}
