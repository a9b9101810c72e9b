package dev.dollhouse.thymeleaf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.ICloseElementTag;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IModelFactory;
import org.thymeleaf.model.IOpenElementTag;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.ITemplateEvent;

/**
 * A block as it stands in its file, before a selector or a layout has left anything out.
 *
 * @param ancestors the elements around it, outermost first
 */
record SourceBlock(IModel element, List<IProcessableElementTag> ancestors, String prefix) {

  /** Parses a whole template again, and returns its blocks that have a body, outer ones first. */
  static List<SourceBlock> allIn(TemplateData template, String prefix, ITemplateContext context) {
    TemplateModel model =
        Templates.parseAgain(template.getTemplate(), null, template.getTemplateMode(), context);
    List<SourceBlock> blocks = new ArrayList<>();
    List<IProcessableElementTag> open = new ArrayList<>();
    for (int i = 0; model != null && i < model.size(); i++) {
      if (model.get(i) instanceof IOpenElementTag tag) {
        if (isBlock(tag, prefix)) {
          blocks.add(new SourceBlock(Templates.elementAt(model, i), List.copyOf(open), prefix));
        }
        open.add(tag);
      } else if (model.get(i) instanceof ICloseElementTag close && !close.isUnmatched()) {
        open.remove(open.size() - 1);
      }
    }
    return blocks;
  }

  static boolean isBlock(IProcessableElementTag tag, String prefix) {
    return Markup.isElement(tag, prefix, BlockProcessors.ELEMENT)
        || tag.hasAttribute(prefix, "ttl");
  }

  static Stream<ITemplateEvent> events(IModel model) {
    return IntStream.range(0, model.size()).mapToObj(model::get);
  }

  static Stream<IProcessableElementTag> tags(IModel model) {
    return events(model)
        .filter(IProcessableElementTag.class::isInstance)
        .map(IProcessableElementTag.class::cast);
  }

  IProcessableElementTag tag() {
    return (IProcessableElementTag) element.get(0);
  }

  /** Tells whether an element of another parse of the file is inside this block. */
  boolean holds(IProcessableElementTag inner) {
    return tags(element).skip(1).anyMatch(tag -> Rewrites.isSameElement(tag, inner));
  }

  /** Returns the events directly in its body, with each element as its first tag. */
  List<ITemplateEvent> children() {
    List<ITemplateEvent> children = new ArrayList<>();
    for (int i = 1; i < element.size() - 1; i = Templates.endOf(element, i)) {
      children.add(element.get(i));
    }
    return children;
  }

  /**
   * Tells whether a tag has an attribute such as {@code th:with}, on which the block's options may
   * depend.
   */
  boolean hasLogic(IProcessableElementTag tag) {
    return Arrays.stream(tag.getAllAttributes())
        .anyMatch(
            each ->
                each.getAttributeDefinition().hasAssociatedProcessors()
                    && !Markup.isOption(each, tag, prefix));
  }

  /**
   * Returns a pair of tags that turn any content into a block with this block's options. The tags
   * themselves write nothing.
   */
  Wrapper wrapper(ITemplateContext context) {
    IModelFactory factory = context.getModelFactory();
    IProcessableElementTag open = tag();
    for (IAttribute attribute : tag().getAllAttributes()) {
      // Setting an attribute copies it. ParsedBlocks is keyed by the ttl attribute, so each wrapped
      // body needs its own copy.
      open =
          Markup.isOption(attribute, tag(), prefix)
              ? factory.setAttribute(
                  open, attribute.getAttributeCompleteName(), attribute.getValue())
              : factory.removeAttribute(
                  open, attribute.getAttributeDefinition().getAttributeName());
    }
    if (!Markup.isElement(open, prefix, BlockProcessors.ELEMENT)) {
      open =
          factory.setAttribute(
              open, new StandardMarkup(context.getConfiguration()).name("remove"), "tag");
    }
    return new Wrapper(open, element.get(element.size() - 1));
  }

  record Wrapper(IProcessableElementTag open, ITemplateEvent close) {
    /**
     * Puts the tags around a model's events, unless they are there already.
     *
     * @param margin how many events at each end stay outside the tags
     */
    void wrap(IModel model, int margin) {
      if (model.size() == margin || !Rewrites.isSameElement(model.get(margin), open)) {
        model.insert(model.size() - margin, close);
        model.insert(margin, open);
      }
    }
  }
}
