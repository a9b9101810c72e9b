package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.LazyValue;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.web.PageViews;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.AttributeName;
import org.thymeleaf.engine.AttributeNames;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.ITemplateEnd;
import org.thymeleaf.model.ITemplateStart;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.AbstractElementTagProcessor;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.processor.templateboundaries.AbstractTemplateBoundariesProcessor;
import org.thymeleaf.processor.templateboundaries.ITemplateBoundariesStructureHandler;
import org.thymeleaf.standard.StandardDialect;
import org.thymeleaf.templatemode.TemplateMode;
import org.thymeleaf.util.ProcessorConfigurationUtils;

/**
 * Tells {@link PageTemplates} and {@link LeftOutChecks} about each template that runs outside
 * blocks. Thymeleaf reports the start of a view, but not the insertion of a template, so insertions
 * are found by their attributes.
 */
record TemplateHooks(LeftOutChecks checks, PageTemplates pages) {
  /** Returns a template engine's hooks, or null if it lacks the dialect. */
  static @Nullable TemplateHooks of(IEngineConfiguration engine) {
    return engine.getTemplateBoundariesProcessors(TemplateMode.HTML).stream()
        .map(ProcessorConfigurationUtils::unwrap)
        .filter(OfView.class::isInstance)
        .map(each -> ((OfView) each).hooks)
        .findFirst()
        .orElse(null);
  }

  List<IProcessor> processors(TemplateMode mode) {
    return List.of(
        new OfView(this, mode),
        new OfInsertion(this, mode, "insert"),
        new OfInsertion(this, mode, "replace"),
        new OfInsertion(this, mode, "include"));
  }

  /** Takes an attribute that is about to insert a template, outside any block. */
  void inserting(IAttribute insertion, ITemplateContext context) {
    PageViews page = PageViews.current();
    if (page != null) {
      pages.insert(page, insertion.getValue(), context);
    }
    if (context.getTemplateMode().isMarkup()) {
      checks.checkInserted(insertion, context);
    }
  }

  private static final class OfView extends AbstractTemplateBoundariesProcessor {
    private final TemplateHooks hooks;

    OfView(TemplateHooks hooks, TemplateMode mode) {
      super(mode, 0);
      this.hooks = hooks;
    }

    @Override
    public void doProcessTemplateStart(
        ITemplateContext context,
        ITemplateStart start,
        ITemplateBoundariesStructureHandler handler) {
      PageViews page = PageViews.current();
      if (page != null) {
        hooks.pages.startView(page, context);
      }
      // A script that is inlined in a block starts a template too.
      boolean inBlock = context instanceof RecordingContext;
      Object spring = LazyValue.isInUse() && !inBlock ? springContextOf(context) : null;
      if (spring != null) {
        SpringBindings.bindLazyValues(spring);
      }
    }

    private static @Nullable Object springContextOf(ITemplateContext context) {
      return RequestState.<@Nullable Object>unwatchedOnThisThread(
          () -> context.getVariable(SpringBindings.VARIABLE));
    }

    /** Checks the view at its end, when it is known what a layout has done with it. */
    @Override
    public void doProcessTemplateEnd(
        ITemplateContext context, ITemplateEnd end, ITemplateBoundariesStructureHandler handler) {
      if (getTemplateMode().isMarkup()) {
        hooks.checks.checkView(context);
      }
    }
  }

  private static final class OfInsertion extends AbstractElementTagProcessor {
    private final TemplateHooks hooks;
    private final AttributeName name;

    OfInsertion(TemplateHooks hooks, TemplateMode mode, String name) {
      super(mode, StandardDialect.PREFIX, null, false, name, true, 0);
      this.hooks = hooks;
      this.name = AttributeNames.forName(mode, StandardDialect.PREFIX, name);
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
      // Inside a block, RecordingContext records the insertion, and the inserted content is cached
      // with the block.
      if (!(context instanceof RecordingContext)) {
        hooks.inserting(tag.getAttribute(name), context);
      }
    }
  }
}
