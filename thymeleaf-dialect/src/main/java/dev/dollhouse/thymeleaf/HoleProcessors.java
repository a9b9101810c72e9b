package dev.dollhouse.thymeleaf;

import dev.dollhouse.thymeleaf.BlockProcessors.Form;
import java.util.ArrayList;
import java.util.List;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.IStandaloneElementTag;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.AbstractElementModelProcessor;
import org.thymeleaf.processor.element.AbstractElementTagProcessor;
import org.thymeleaf.processor.element.IElementModelStructureHandler;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * The three processors on a hole's element. {@code RunStandalone} runs an element without a body.
 * For any other element, {@code Parse} takes the body and {@code RunParsed} emits the output.
 * {@link BlockProcessors} explains why one processor is not enough.
 */
final class HoleProcessors {
  static final String NAME = "hole";

  private static final int PRECEDENCE = BlockProcessors.PRECEDENCE - 10;
  private static final String PARSED = "dev.dollhouse.parsed-hole";

  private HoleProcessors() {}

  static List<IProcessor> of(ParsedBlocks parsedBlocks, TemplateMode mode, String prefix) {
    List<IProcessor> processors = new ArrayList<>();
    for (Form form :
        List.of(new Form(mode, prefix, NAME, null), new Form(mode, prefix, null, NAME))) {
      processors.add(new RunStandalone(form, parsedBlocks));
      processors.add(new Parse(form, parsedBlocks));
      processors.add(new RunParsed(form, parsedBlocks));
    }
    return processors;
  }

  private static ParsedHole parse(IModel model, View view) {
    return view.unwatched(() -> view.templates.holes.register(model, view.raw));
  }

  private static void run(ParsedHole parsedHole, View view, IElementTagStructureHandler handler) {
    ExpressionRecorder outer = view.outer();
    if (outer != null) {
      // Make the entry depend on the hole, so that it is a miss once the hole has left its
      // template.
      outer.render.include(parsedHole.reference(), Holes.FOUND);
    }
    var segmentWriter = new TextSegmentWriter(view, 1);
    segmentWriter.add(List.of(parsedHole.toSegment(view)), null);
    handler.replaceWith(segmentWriter.text(), false);
  }

  private static final class RunStandalone extends AbstractElementTagProcessor {
    private final ParsedBlocks parsedBlocks;

    RunStandalone(Form form, ParsedBlocks parsedBlocks) {
      super(form.mode(), form.prefix(), form.element(), true, form.attribute(), true, PRECEDENCE);
      this.parsedBlocks = parsedBlocks;
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
      if (tag instanceof IStandaloneElementTag) {
        View view = parsedBlocks.view(context);
        run(parse(view.raw.getModelFactory().createModel(tag), view), view, handler);
      }
    }
  }

  private static final class Parse extends AbstractElementModelProcessor {
    private final ParsedBlocks parsedBlocks;

    Parse(Form form, ParsedBlocks parsedBlocks) {
      super(
          form.mode(), form.prefix(), form.element(), true, form.attribute(), true, PRECEDENCE + 1);
      this.parsedBlocks = parsedBlocks;
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IModel model, IElementModelStructureHandler handler) {
      handler.setLocalVariable(PARSED, parse(model, parsedBlocks.view(context)));
    }
  }

  private static final class RunParsed extends AbstractElementTagProcessor {
    private final ParsedBlocks parsedBlocks;

    RunParsed(Form form, ParsedBlocks parsedBlocks) {
      super(
          form.mode(), form.prefix(), form.element(), true, form.attribute(), true, PRECEDENCE + 2);
      this.parsedBlocks = parsedBlocks;
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
      run((ParsedHole) context.getVariable(PARSED), parsedBlocks.view(context), handler);
    }
  }
}
