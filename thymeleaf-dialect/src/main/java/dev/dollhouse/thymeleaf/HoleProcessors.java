package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.RenderRecorder;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.AbstractElementModelProcessor;
import org.thymeleaf.processor.element.AbstractElementTagProcessor;
import org.thymeleaf.processor.element.IElementModelStructureHandler;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * The two processors on a hole's element: one is shown its body, and the other emits its output.
 */
final class HoleProcessors {
  static final String NAME = "hole";

  private static final int PRECEDENCE = BlockProcessors.PRECEDENCE - 10;
  private static final String PARSED = "dev.dollhouse.parsed-hole";

  private HoleProcessors() {}

  static List<IProcessor> of(ParsedBlocks sites, TemplateMode mode, String prefix) {
    return List.of(
        new Parse(sites, mode, prefix, NAME, null), new Emit(sites, mode, prefix, NAME, null),
        new Parse(sites, mode, prefix, null, NAME), new Emit(sites, mode, prefix, null, NAME));
  }

  private static final class Parse extends AbstractElementModelProcessor {
    private final ParsedBlocks sites;

    Parse(
        ParsedBlocks sites,
        TemplateMode mode,
        String prefix,
        @Nullable String element,
        @Nullable String attribute) {
      super(mode, prefix, element, true, attribute, true, PRECEDENCE);
      this.sites = sites;
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IModel model, IElementModelStructureHandler handler) {
      View view = sites.view(context);
      handler.setLocalVariable(
          PARSED, view.unwatched(() -> view.templates.holes.register(model, view.raw)));
    }
  }

  private static final class Emit extends AbstractElementTagProcessor {
    private final ParsedBlocks sites;

    Emit(
        ParsedBlocks sites,
        TemplateMode mode,
        String prefix,
        @Nullable String element,
        @Nullable String attribute) {
      super(mode, prefix, element, true, attribute, true, PRECEDENCE + 1);
      this.sites = sites;
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
      View view = sites.view(context);
      var site = (ParsedHole) context.getVariable(PARSED);
      RenderRecorder reads = view.reads();
      if (reads != null) {
        // A hit is only a hit where the hole can be found again.
        reads.include(site.reference(), Holes.FOUND);
      }
      var segmentWriter = new TextSegmentWriter(view, 1);
      segmentWriter.add(List.of(site.meet(view)), Set::of);
      handler.replaceWith(segmentWriter.text(), false);
    }
  }
}
