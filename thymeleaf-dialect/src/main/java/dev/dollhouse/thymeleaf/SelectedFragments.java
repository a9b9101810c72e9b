package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.thymeleaf.SourceBlock.Wrapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IComment;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IModelFactory;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.IText;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.AbstractElementModelProcessor;
import org.thymeleaf.processor.element.AbstractElementTagProcessor;
import org.thymeleaf.processor.element.IElementModelStructureHandler;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.standard.StandardDialect;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Keeps blocks working when only a part of a view is rendered. Selecting {@code view :: row} drops
 * the block around {@code row}. This class wraps the block around the fragment again where that is
 * safe, and otherwise warns.
 */
final class SelectedFragments {
  private static final String FRAGMENT = "fragment";

  /**
   * The attribute that {@link Mark} sets to hand an element to {@link Wrap}. A model processor that
   * matched every {@code th:fragment} would slow them all.
   */
  private static final String MARK = "dollhouse-wrap";

  private final SourceBlocks blocks;

  SelectedFragments(SourceBlocks blocks) {
    this.blocks = blocks;
  }

  List<IProcessor> processors(TemplateMode mode) {
    return List.of(new Mark(mode), new Wrap(mode));
  }

  /**
   * Warns about a selection such as {@code view :: #list}, whose element has no {@code
   * th:fragment}.
   */
  void checkSelected(TemplateData template, ITemplateContext context) {
    if (template.hasTemplateSelectors() && !blocks.in(template, context).isEmpty()) {
      for (IProcessableElementTag tag : selected(template, context)) {
        SourceBlock block = blocks.around(tag, template, context);
        if (block != null && !tag.hasAttribute(StandardDialect.PREFIX, FRAGMENT)) {
          warn(block, tag, context);
        }
      }
    }
  }

  private Optional<Wrapper> wrapperOf(IProcessableElementTag tag, ITemplateContext context) {
    TemplateData template = RecordingContext.unwrap(context).getTemplateData();
    IAttribute name = nameOf(tag, context);
    if (name == null
        || !template.hasTemplateSelectors()
        || blocks.in(template, context).isEmpty()) {
      return Optional.empty();
    }
    return blocks.wrapperOf(
        name,
        context,
        () -> {
          SourceBlock block = leftOutAround(tag, template, context);
          if (block != null && fitsAnyCaller(block, context)) {
            return Optional.of(block.wrapper(context));
          } else if (block != null && !(context instanceof RecordingContext)) {
            warn(block, tag, context);
          }
          return Optional.empty();
        });
  }

  private static @Nullable IAttribute nameOf(IProcessableElementTag tag, ITemplateContext context) {
    return new StandardMarkup(context.getConfiguration()).attribute(tag, FRAGMENT);
  }

  /** Returns the block around an element, if the element is what the selectors chose. */
  private @Nullable SourceBlock leftOutAround(
      IProcessableElementTag tag, TemplateData template, ITemplateContext context) {
    SourceBlock block = blocks.around(tag, template, context);
    return block != null
            && selected(template, context).stream()
                .anyMatch(each -> Rewrites.isSameElement(each, tag))
        ? block
        : null;
  }

  private static List<IProcessableElementTag> selected(
      TemplateData template, ITemplateContext context) {
    TemplateModel model =
        Templates.parseAgain(
            template.getTemplate(),
            template.getTemplateSelectors(),
            template.getTemplateMode(),
            RecordingContext.unwrap(context));
    List<IProcessableElementTag> tags = new ArrayList<>();
    for (int i = 0; model != null && i < model.size(); i = Templates.endOf(model, i)) {
      if (model.get(i) instanceof IProcessableElementTag tag) {
        tags.add(tag);
      }
    }
    return tags;
  }

  /**
   * Tells whether a block is safe to put around a selected fragment: it holds only fragments, and
   * its options are right with any model. {@code ignore} is not, since the author chose it for the
   * whole page's model. Nor is an expression, which may fail without that model.
   */
  private static boolean fitsAnyCaller(SourceBlock block, ITemplateContext context) {
    Map<String, String> options =
        Markup.options(
            block.tag(), block.prefix(), Place.of(block.tag(), RecordingContext.unwrap(context)));
    options.computeIfPresent(
        "key", (name, key) -> OptionValue.PLAIN_VARIABLE.matcher(key).replaceAll(""));
    return !block.hasLogic(block.tag())
        && !options.containsKey("ignore")
        && options.values().stream().noneMatch(OptionValue.HAS_EXPRESSION.asPredicate())
        && block.children().stream()
            .allMatch(
                child ->
                    child instanceof IComment
                        || (child instanceof IText text && text.getText().isBlank())
                        || (child instanceof IProcessableElementTag tag
                            && nameOf(tag, context) != null));
  }

  private void warn(SourceBlock block, IProcessableElementTag tag, ITemplateContext context) {
    blocks.warn(
        block,
        context,
        new NotCached.Unsupported(
            "it is left out when only the <"
                + tag.getElementCompleteName()
                + "> on line "
                + tag.getLine()
                + " is rendered",
            "To cache that too, put " + blocks.prefix + ":ttl on that element."));
  }

  private final class Mark extends AbstractElementTagProcessor {
    Mark(TemplateMode mode) {
      super(mode, StandardDialect.PREFIX, null, false, FRAGMENT, true, 0);
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
      if (wrapperOf(tag, context).isPresent()) {
        handler.setAttribute(MARK, "");
      }
    }
  }

  private final class Wrap extends AbstractElementModelProcessor {
    Wrap(TemplateMode mode) {
      super(mode, null, null, false, MARK, false, 1);
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IModel model, IElementModelStructureHandler handler) {
      var tag = (IProcessableElementTag) model.get(0);
      IModelFactory factory = context.getModelFactory();
      model.replace(
          0,
          factory.removeAttribute(
              factory.removeAttribute(tag, MARK), StandardDialect.PREFIX, FRAGMENT));
      wrapperOf(tag, context).ifPresent(wrapper -> wrapper.wrap(model, 0));
    }
  }
}
