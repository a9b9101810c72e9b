package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.AttributeName;
import org.thymeleaf.engine.AttributeNames;
import org.thymeleaf.model.IAttribute;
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
 * The three processors on a block's element: {@code RunKnown}, {@code Parse} and {@code RunParsed},
 * in that order.
 *
 * <p>One processor cannot do the job. Thymeleaf shows an element's body only to a model processor,
 * and gathering the body costs more than a hit. But only a tag processor can emit text that is not
 * processed again, and processing cached text would evaluate any {@code [[…]]} in users' data.
 *
 * <p>So on the first request, {@code Parse} turns the body into a {@link ParsedBlock}, and {@code
 * RunParsed} runs it. On later requests, {@code RunKnown} finds the parsed block and replaces the
 * element before the other two are reached.
 *
 * <p>{@code RunKnown} also parses an element that has no body. A model processor on such an element
 * would make Thymeleaf forget that {@code th:remove="all-but-first"} has had its first element.
 */
final class BlockProcessors {
  static final String ELEMENT = "fragment";
  static final int PRECEDENCE = 650;

  private static final String PARSED = "dev.dollhouse.parsed-site";

  private BlockProcessors() {}

  static List<IProcessor> of(ParsedBlocks parsedBlocks, TemplateMode mode, String prefix) {
    List<IProcessor> processors = new ArrayList<>();
    for (Form form :
        List.of(new Form(mode, prefix, ELEMENT, null), new Form(mode, prefix, null, "ttl"))) {
      AttributeName ttl =
          AttributeNames.forName(mode, form.element() == null ? prefix : null, "ttl");
      processors.add(new RunKnown(form, parsedBlocks, ttl));
      processors.add(new Parse(form, parsedBlocks, ttl));
      processors.add(new RunParsed(form, parsedBlocks));
    }
    return processors;
  }

  /** What a processor matches: an element, or an attribute on any element. */
  record Form(
      TemplateMode mode, String prefix, @Nullable String element, @Nullable String attribute) {}

  private static final class RunKnown extends AbstractElementTagProcessor {
    private final ParsedBlocks parsedBlocks;
    private final AttributeName ttl;

    private final String prefix;

    RunKnown(Form form, ParsedBlocks parsedBlocks, AttributeName ttl) {
      super(form.mode(), form.prefix(), form.element(), true, form.attribute(), true, PRECEDENCE);
      this.prefix = form.prefix();
      this.parsedBlocks = parsedBlocks;
      this.ttl = ttl;
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
      View view = parsedBlocks.view(context);
      ParsedBlock parsedBlock = parsedBlocks.known(tag.getAttribute(ttl), view);
      if (parsedBlock == null && tag instanceof IStandaloneElementTag) {
        parsedBlock =
            parsedBlocks.parse(
                tag.getAttribute(ttl), view.raw.getModelFactory().createModel(tag), view);
      }
      if (parsedBlock == null) {
        return;
      }
      Block block = parsedBlock.block();
      if (view.state != null && block.isAsideFor(view.state) && leaveToThymeleaf(tag, handler)) {
        block.countAside();
      } else {
        handler.replaceWith(BlockExecution.of(parsedBlock, view), false);
      }
    }

    /**
     * Removes the cache's markup, so that Thymeleaf writes the body straight to the page. Returns
     * false if the markup cannot be removed.
     */
    private boolean leaveToThymeleaf(
        IProcessableElementTag tag, IElementTagStructureHandler handler) {
      IAttribute[] attributes = tag.getAllAttributes();
      if (!Markup.isElement(tag, prefix, ELEMENT)) {
        for (IAttribute attribute : attributes) {
          if (Markup.isOption(attribute, tag, prefix)) {
            handler.removeAttribute(attribute.getAttributeDefinition().getAttributeName());
          }
        }
        return true;
      }
      // Removing the tags of <cache:fragment> would keep its other attributes from running.
      boolean bare = Arrays.stream(attributes).allMatch(each -> Markup.isOption(each, tag, prefix));
      if (bare) {
        handler.removeTags();
      }
      return bare;
    }
  }

  private static final class Parse extends AbstractElementModelProcessor {
    private final ParsedBlocks parsedBlocks;
    private final AttributeName ttl;

    Parse(Form form, ParsedBlocks parsedBlocks, AttributeName ttl) {
      super(
          form.mode(), form.prefix(), form.element(), true, form.attribute(), true, PRECEDENCE + 1);
      this.parsedBlocks = parsedBlocks;
      this.ttl = ttl;
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IModel model, IElementModelStructureHandler handler) {
      var tag = (IProcessableElementTag) model.get(0);
      handler.setLocalVariable(
          PARSED, parsedBlocks.parse(tag.getAttribute(ttl), model, parsedBlocks.view(context)));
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
      handler.replaceWith(
          BlockExecution.of((ParsedBlock) context.getVariable(PARSED), parsedBlocks.view(context)),
          false);
    }
  }
}
