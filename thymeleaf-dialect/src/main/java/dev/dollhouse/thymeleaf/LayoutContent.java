package dev.dollhouse.thymeleaf;

import com.google.common.collect.MapMaker;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.key.Sequences;
import dev.dollhouse.thymeleaf.SourceBlock.Wrapper;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.AbstractElementTagProcessor;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Keeps blocks working under the Layout Dialect. That dialect takes a page's {@code
 * layout:fragment} elements and the text of its title, and drops any block around them. This class
 * wraps the block around the content again, or warns if it cannot.
 */
final class LayoutContent {
  private static final String PREFIX = "layout";
  private static final List<String> TITLES =
      List.of("LayoutDialect::ContentTitle", "LayoutDialect::LayoutTitle");
  private static final List<String> EVALUATED_TITLES =
      List.of("layoutDialectContentTitle", "layoutDialectLayoutTitle");

  private final SourceBlocks blocks;

  /** The templates whose blocks have been put back. */
  private final Set<TemplateData> decorated =
      Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  LayoutContent(SourceBlocks blocks) {
    this.blocks = blocks;
  }

  IProcessor processor() {
    return new Decorated();
  }

  /**
   * Warns about blocks around the fragments that a template passes to {@code layout:insert} and the
   * like. Such blocks cannot be put back, since the fragments are moved before any other dialect
   * runs.
   */
  void checkComponents(TemplateData template, ITemplateContext context) {
    if (Rewrites.hasLayoutDialect(context)) {
      blocks.in(template, context).stream()
          .filter(LayoutContent::isInComponent)
          .forEach(block -> warn(block, context));
    }
  }

  private static boolean isInComponent(SourceBlock block) {
    boolean inComponent = false;
    for (IProcessableElementTag tag : block.ancestors()) {
      inComponent = isComponent(tag) || (inComponent && !tag.hasAttribute(PREFIX, "fragment"));
    }
    return inComponent && isAroundFragment(block);
  }

  private static boolean isAroundFragment(SourceBlock block) {
    return !block.tag().hasAttribute(PREFIX, "fragment")
        && SourceBlock.tags(block.element()).anyMatch(tag -> tag.hasAttribute(PREFIX, "fragment"));
  }

  /**
   * Warns about a finished view's dropped blocks. They stay dropped if the layout has no {@code
   * <html>} element, which is where {@link Decorated} puts them back.
   */
  void checkDecorated(TemplateData view, ITemplateContext context) {
    if (Rewrites.hasLayoutDialect(context) && !decorated.contains(view)) {
      for (SourceBlock block : blocks.in(view, context)) {
        if (!isKept(block)
            && block.ancestors().get(0).hasAttribute(PREFIX, "decorate")
            && block.ancestors().stream().noneMatch(tag -> tag.hasAttribute(PREFIX, "fragment"))
            && isAroundFragment(block)) {
          warn(block, context);
        }
      }
    }
  }

  /** Tells whether a layout merges a block of its content page into itself. */
  private static boolean isKept(SourceBlock block) {
    return block.ancestors().isEmpty()
        || Rewrites.MERGED_BY_LAYOUTS.contains(Rewrites.name(block.tag()))
        || withAncestors(block).anyMatch(tag -> Rewrites.name(tag).equals("head"));
  }

  private void wrapFragment(IModel fragment, TemplateData template, ITemplateContext context) {
    var tag = (IProcessableElementTag) fragment.get(0);
    IAttribute name = tag.getAttribute(PREFIX, "fragment");
    if (name != null && template.getTemplate().equals(tag.getTemplateName())) {
      blocks
          .wrapperOf(name, context, () -> wrapperOf(tag, template, context))
          .ifPresent(wrapper -> wrapper.wrap(fragment, 1));
    }
  }

  private Optional<Wrapper> wrapperOf(
      IProcessableElementTag fragment, TemplateData template, ITemplateContext context) {
    SourceBlock block = blocks.around(fragment, template, context);
    if (block == null || isKept(block)) {
      return Optional.empty();
    }
    boolean losesLogic =
        withAncestors(block)
            .skip(1)
            .filter(tag -> !Rewrites.MERGED_BY_LAYOUTS.contains(Rewrites.name(tag)))
            .anyMatch(block::hasLogic);
    if (losesLogic || controlsItsBody(fragment, context)) {
      warn(block, context);
      return Optional.empty();
    }
    return Optional.of(block.wrapper(context));
  }

  private static Stream<IProcessableElementTag> withAncestors(SourceBlock block) {
    return Stream.concat(block.ancestors().stream(), Stream.of(block.tag()));
  }

  /** Tells whether a block around an element's body would differ from one around the element. */
  private static boolean controlsItsBody(IProcessableElementTag tag, ITemplateContext context) {
    var th = new StandardMarkup(context.getConfiguration());
    IAttribute remove = th.attribute(tag, "remove");
    return th.hasAny(tag, "each", "switch", "text", "utext", "insert", "replace", "include")
        || (remove != null && !"tag".equals(remove.getValue()))
        || isComponent(tag);
  }

  private static boolean isComponent(IProcessableElementTag tag) {
    return Stream.of("insert", "replace", "include")
        .anyMatch(name -> tag.hasAttribute(PREFIX, name));
  }

  private void warn(SourceBlock block, ITemplateContext context) {
    blocks.warn(
        block,
        context,
        new NotCached.Unsupported(
            "the layout takes the layout:fragment in it and leaves the block out",
            "Put "
                + blocks.prefix
                + ":ttl on the element with layout:fragment, or the block inside that element."));
  }

  private void wrapTitle(SourceBlock title, ITemplateContext context) {
    if (EVALUATED_TITLES.stream().anyMatch(RecordingContext.unwrap(context)::containsVariable)) {
      blocks.warn(
          title,
          context,
          new NotCached.Unsupported(
              "layout:title takes the title's text and leaves the block out",
              "Use layout:title-pattern, or remove the block."));
    }
    for (String variable : TITLES) {
      if (RecordingContext.unwrap(context).getVariable(variable) instanceof IModel text
          && isTextOf(title, text, context)) {
        if (title.tag().hasAttribute(new StandardMarkup(context.getConfiguration()).name("with"))) {
          blocks.warn(
              title,
              context,
              new NotCached.Unsupported(
                  "the title pattern leaves out the th:with beside it", "Move that to <html>."));
        } else {
          blocks
              .wrapperOf(title.tag(), context, () -> Optional.of(title.wrapper(context)))
              .orElseThrow()
              .wrap(text, 0);
        }
      }
    }
  }

  /**
   * Tells whether some content came from this title. The Layout Dialect keeps a title as a {@code
   * th:block} with the title's {@code th:text}, or else as the title's body.
   */
  private static boolean isTextOf(SourceBlock title, IModel text, ITemplateContext context) {
    var th = new StandardMarkup(context.getConfiguration());
    for (String name : List.of("text", "utext")) {
      IAttribute own = th.attribute(title.tag(), name);
      if (own != null) {
        return text.size() > 0
            && text.get(0) instanceof IProcessableElementTag tag
            && Objects.equals(
                own.getValue(),
                tag.getAttributeValue(own.getAttributeDefinition().getAttributeName()));
      }
    }
    return text.size() > 0 && Rewrites.isSameElement(text.get(0), title.element().get(1));
  }

  /**
   * Puts the blocks back. It runs on {@code <html>}, when the Layout Dialect has taken the content
   * and not yet placed it.
   */
  private final class Decorated extends AbstractElementTagProcessor {
    Decorated() {
      super(TemplateMode.HTML, null, "html", false, null, false, 0);
    }

    @Override
    protected void doProcess(
        ITemplateContext context,
        IProcessableElementTag html,
        IElementTagStructureHandler handler) {
      View view = blocks.view(context);
      if (view.unwatched(() -> view.variable(ViewInputs.LAYOUT_FRAGMENTS))
          instanceof Map<?, ?> taken) {
        for (TemplateData template : view.raw.getTemplateStack()) {
          List<SourceBlock> found = blocks.in(template, context);
          if (!found.isEmpty()) {
            if (!decorated.contains(template)) {
              decorated.add(template);
            }
            taken.values().stream()
                // Version 3 of the Layout Dialect keeps a list for each name, and version 4 one
                // fragment.
                .flatMap(fragments -> Sequences.itemsOf(fragments).stream())
                .forEach(fragment -> wrapFragment((IModel) fragment, template, context));
            found.stream()
                .filter(block -> Rewrites.name(block.tag()).equals("title"))
                .forEach(title -> wrapTitle(title, context));
          }
        }
      }
    }
  }
}
