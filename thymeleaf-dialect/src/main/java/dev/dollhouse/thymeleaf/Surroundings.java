package dev.dollhouse.thymeleaf;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.ICloseElementTag;
import org.thymeleaf.model.IComment;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IOpenElementTag;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.model.IText;

/**
 * Markup that is fixed text but for one element: a block, or the place where a fragment goes.
 *
 * @param before the output up to that element
 * @param after the output that follows it
 * @param tags the elements that are open there, outermost first, ending with that element
 */
record Surroundings(String before, String after, List<IProcessableElementTag> tags) {

  /** Returns null if any other part of the model needs processing. */
  static @Nullable Surroundings of(IModel model, String prefix, ITemplateContext context) {
    var th = new StandardMarkup(context.getConfiguration());
    var before = new StringBuilder();
    var after = new StringBuilder();
    List<IProcessableElementTag> open = new ArrayList<>();
    boolean found = false;
    for (int i = 0; i < model.size(); i++) {
      ITemplateEvent event = model.get(i);
      if (!found && event instanceof IProcessableElementTag tag && isVariable(tag, prefix, th)) {
        if (!Rewrites.hasOnlyStandardProcessors(tag)) {
          return null;
        } else if (!SourceBlock.isBlock(tag, prefix) && th.hasAny(tag, "insert")) {
          IProcessableElementTag host = th.without(tag, "insert");
          String start = fixedText(host, th);
          if (start == null) {
            return null;
          } else if (!start.isEmpty()) {
            before.append(tag instanceof IOpenElementTag ? start : start.replaceFirst("/>$", ">"));
            after.append(
                tag instanceof IOpenElementTag
                    ? model.get(Templates.endOf(model, i) - 1)
                    : "</" + tag.getElementCompleteName() + '>');
          }
        }
        found = true;
        open.add(tag);
        i = Templates.endOf(model, i) - 1;
        continue;
      }
      String text = fixedText(event, th);
      if (text == null) {
        return null;
      }
      (found ? after : before).append(text);
      if (!found && event instanceof IOpenElementTag tag) {
        open.add(tag);
      } else if (!found && event instanceof ICloseElementTag close && !close.isUnmatched()) {
        open.remove(open.size() - 1);
      }
    }
    return found ? new Surroundings(before.toString(), after.toString(), List.copyOf(open)) : null;
  }

  /** Returns the one element that is not fixed. */
  IProcessableElementTag element() {
    return tags.get(tags.size() - 1);
  }

  private static boolean isVariable(IProcessableElementTag tag, String prefix, StandardMarkup th) {
    return SourceBlock.isBlock(tag, prefix) || th.hasAny(tag, "replace", "insert");
  }

  /** Returns what an event writes, or null if that may differ from one time to the next. */
  private static @Nullable String fixedText(ITemplateEvent event, StandardMarkup th) {
    if (event instanceof IText || event instanceof IComment) {
      // An inlined expression and a conditional comment both start with a bracket.
      return event.toString().contains("[") ? null : event.toString();
    } else if (event instanceof ICloseElementTag close) {
      return th.isBlock(close) && !close.isUnmatched() ? "" : close.toString();
    } else if (!(event instanceof IProcessableElementTag)) {
      return null;
    }
    IProcessableElementTag tag = th.without((IProcessableElementTag) event, "fragment");
    for (IAttribute attribute : tag.getAllAttributes()) {
      if (attribute.getAttributeDefinition().hasAssociatedProcessors()) {
        return null;
      }
    }
    int processors = tag.getElementDefinition().getAssociatedProcessors().size();
    if (th.isBlock(tag)) {
      return processors == 1 ? "" : null;
    }
    return processors == 0 ? tag.toString() : null;
  }
}
