package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.RenderRecorder;
import jakarta.servlet.jsp.tagext.JspTag;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Keeps a render out of the store if a tag inside the block works with a tag outside it, as {@code
 * c:param} does with {@code c:url}. A hit would not run the inner tag.
 *
 * <p>The inner tag finds its partner by calling {@code getParent} on each tag on the way, including
 * the block. That call does not say which tag is asking, so the asker is found on the call stack.
 */
final class ParentLookups {
  private static final String JSTL = "org\\.apache\\.taglibs\\.standard\\.tag\\.\\w+\\.";
  private static final String SPRING = "org\\.springframework\\.";

  /** The code that walks up the tags on behalf of another. */
  private static final Pattern WALKER =
      Pattern.compile(
          "jakarta\\.servlet\\.jsp\\.tagext\\..*|dev\\.dollhouse\\.jsp\\..*|"
              + SPRING
              + "web\\.util\\.TagUtils");

  /** The askers that only read what {@link BlockContext#TAG_STATE} holds. */
  private static final Pattern KEYED =
      Pattern.compile(
          JSTL
              + "fmt\\.(Message|SetLocale|TimeZone)Support|"
              + SPRING
              + "web\\.servlet\\.tags\\.form\\.Options?Tag");

  /** The askers that look only for a tag of their own package, and can do without one. */
  private static final Pattern OPTIONAL =
      Pattern.compile(JSTL + "(sql\\.(Query|Update)TagSupport|xml\\.XPathUtil)");

  private enum Parent {
    /** A tag that exchanges nothing with the tags inside it, such as {@code c:if}. */
    CLOSED,
    /** A JSTL loop, which only a custom tag would look for. */
    LOOP,
    /** Any other tag of JSTL or Spring. */
    STOCK,
    CUSTOM
  }

  private static final ClassValue<Parent> PARENTS =
      new ClassValue<>() {
        @Override
        protected Parent computeValue(Class<?> type) {
          String name = type.getName();
          if (BlockTag.class.isAssignableFrom(type)
              || CompiledPage.isGenerated(type)
              || name.matches(JSTL + "core\\.(If|Choose|When|Otherwise|Catch|Set|Out)Tag")
              || name.matches(SPRING + "security\\..*")) {
            return Parent.CLOSED;
          } else if (name.matches(JSTL + "core\\.For(Each|Tokens)Tag")) {
            return Parent.LOOP;
          }
          return name.matches(JSTL + ".*|" + SPRING + ".*") ? Parent.STOCK : Parent.CUSTOM;
        }
      };

  private ParentLookups() {}

  static boolean isCustom(JspTag parent) {
    return PARENTS.get(parent.getClass()) == Parent.CUSTOM;
  }

  /** Hears that a block was asked for its parent while its body was being recorded. */
  static void passed(BlockTag block, RenderRecorder reads) {
    BodyRecorder innermost = BodyRecorder.current();
    boolean mayBeCustom = innermost == null || innermost.scopes.isExposed();
    // An outer block gets this read along with the inner block's others. It then makes its reads in
    // the same order, and has the same key, whether the inner block hit or missed.
    (innermost == null ? reads : innermost.render).saw(BlockContext.TAG_STATE);
    List<JspTag> partners = EnclosingTags.ancestors(block);
    partners.removeIf(
        tag -> {
          Parent kind = PARENTS.get(tag.getClass());
          return kind == Parent.CLOSED || (kind == Parent.LOOP && !mayBeCustom);
        });
    if (partners.isEmpty()) {
      return;
    }
    String asker = asker();
    if (OPTIONAL.matcher(asker).matches()) {
      partners.removeIf(tag -> !library(tag.getClass().getName()).equals(library(asker)));
    }
    if (!partners.isEmpty() && !KEYED.matcher(asker).matches()) {
      reads.refuseAlone(
          new NotCached.Unsupported(
              "a tag inside it works with a tag around it, as c:param does with c:url, and a hit would not run the inner one",
              "Put both tags inside the block, or the block inside the inner tag."));
    }
  }

  private static String asker() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getClassName)
                    .filter(name -> !WALKER.matcher(name).matches())
                    .findFirst())
        .orElse("");
  }

  /** Returns the last part of a class's package, such as {@code sql}. */
  private static String library(String className) {
    return className.replaceFirst("^.*\\.(\\w+)\\.[^.]+$", "$1");
  }
}
