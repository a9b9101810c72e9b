package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.Output;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.engine.OutputTemplateHandler;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Renders a block's events to a string. It uses a handler of its own on the page's context, so
 * local variables, the selection, inlining and error positions work as they do without the block.
 */
final class Renderer {
  private final IEngineContext context;
  private final Output output = new Output();
  private @Nullable EventProcessor processor;

  /**
   * The template mode that {@code processor} was created in. A processor cannot change its mode.
   */
  private @Nullable TemplateMode mode;

  Renderer(IEngineContext context) {
    this.context = context;
  }

  static void unwind(IEngineContext context, int level) {
    while (context.level() > level) {
      context.decreaseLevel();
    }
  }

  String render(List<ITemplateEvent> events) {
    EventProcessor running =
        processor != null && mode == context.getTemplateMode()
            ? processor
            : new EventProcessor(
                context,
                new StandardMarkup(RecordingContext.unwrap(context).getConfiguration())
                    .output(new OutputTemplateHandler(output)));
    mode = context.getTemplateMode();
    // A processor that throws is left in the middle of an element, so keep it only after a render
    // that succeeds.
    processor = null;
    output.clear();
    int level = context.level();
    try {
      for (int i = 0; i < events.size(); i++) {
        events.get(i).accept(running);
      }
    } finally {
      unwind(context, level);
    }
    processor = running;
    return output.text();
  }
}
