package dev.dollhouse.thymeleaf;

import dev.dollhouse.store.Input;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.engine.AbstractTemplateHandler;
import org.thymeleaf.model.IStandaloneElementTag;

/**
 * Runs the attributes that stay outside a block, such as {@code th:if} and {@code th:with}, on an
 * empty element, and notes whether it is shown and what they define.
 */
final class Guard extends AbstractTemplateHandler {
  private final IStandaloneElementTag tag;
  private final Watcher watcher;
  private final Feed feed;
  private boolean shown;

  Guard(IStandaloneElementTag tag, View view) {
    this.tag = tag;
    this.watcher = Watcher.of(view);
    this.feed = new Feed(watcher, this);
    watcher.reportTo(view.context instanceof Watcher outer ? outer.reads() : null);
  }

  void apply(Use use) {
    Map<Input, @Nullable Object> defined = new LinkedHashMap<>();
    shown = false;
    use.enter();
    watcher.noteDefinitionsIn(defined);
    tag.accept(feed);
    use.leave();
    use.shown = shown;
    use.define(defined);
  }

  @Override
  public void handleStandaloneElement(IStandaloneElementTag element) {
    shown = true;
  }
}
