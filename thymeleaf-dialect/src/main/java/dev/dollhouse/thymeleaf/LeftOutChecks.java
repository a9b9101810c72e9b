package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.MapMaker;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.model.IAttribute;

/**
 * Checks each template once for blocks that a selector or a layout leaves out, and that therefore
 * never run.
 */
final class LeftOutChecks {
  /** A template's name or a selector: fixed text, or one variable. */
  private static final String PART = "(\\s*\\$\\{\\s*\\w+\\s*}\\s*|[^{}():]*)";

  private static final Pattern TARGET =
      Pattern.compile("(?s)\\s*(?:~\\{)?" + PART + "(?:::" + PART + ")?(?:\\(.*\\))?\\s*}?\\s*");

  private final SourceBlocks blocks;
  private final SelectedFragments fragments;
  private final LayoutContent layouts;

  /** The templates and attributes that have been checked, as long as Thymeleaf keeps them. */
  private final Set<Object> checked =
      Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  LeftOutChecks(SourceBlocks blocks, SelectedFragments fragments, LayoutContent layouts) {
    this.blocks = blocks;
    this.fragments = fragments;
    this.layouts = layouts;
  }

  private boolean isNew(Object source) {
    return !checked.contains(source) && checked.add(source);
  }

  private void check(TemplateData template, ITemplateContext context) {
    fragments.checkSelected(template, context);
    layouts.checkComponents(template, context);
  }

  /** Checks a view that has ended. */
  void checkView(ITemplateContext context) {
    TemplateData template = context.getTemplateData();
    if (isNew(template)) {
      check(template, context);
      layouts.checkDecorated(template, context);
    }
  }

  /** Checks the template that an attribute is about to insert. */
  void checkInserted(IAttribute insertion, ITemplateContext context) {
    if (insertion.hasLocation() && isNew(insertion)) {
      View view = blocks.view(context);
      TemplateModel inserted =
          view.unwatched(() -> find(String.valueOf(insertion.getValue()), view.raw));
      if (inserted != null) {
        // A warning gets its file name from the template stack, so put the template there.
        view.raw.increaseLevel();
        try {
          view.raw.setTemplateData(inserted.getTemplateData());
          check(inserted.getTemplateData(), context);
        } finally {
          view.raw.decreaseLevel();
        }
      }
    }
  }

  /**
   * Returns the template that an attribute inserts. Returns null if the template needs no check, or
   * if finding its name would take more than reading a variable.
   */
  private static @Nullable TemplateModel find(String source, ITemplateContext context) {
    Matcher target = TARGET.matcher(source);
    String template = target.matches() ? valueOf(target.group(1), context) : null;
    String selector =
        template == null ? null : valueOf(requireNonNullElse(target.group(2), ""), context);
    // Only a selector or a layout can leave a block out.
    if (template == null
        || selector == null
        || (selector.isEmpty() && !Rewrites.hasLayoutDialect(context))) {
      return null;
    }
    try {
      return Templates.find(
          template.isEmpty() || template.equals("this")
              ? context.getTemplateData().getTemplate()
              : template,
          selector.isEmpty() ? Set.of() : Set.of(selector),
          context);
    } catch (TemplateProcessingException e) {
      // The attribute's own processor reports it.
      return null;
    }
  }

  private static @Nullable String valueOf(String part, ITemplateContext context) {
    String text = CharMatcher.is('\'').trimFrom(part.strip());
    Matcher variable = OptionValue.PLAIN_VARIABLE.matcher(text);
    if (variable.matches()) {
      return context.getVariable(variable.group(1)) instanceof String value ? value : null;
    }
    return CharMatcher.anyOf("$+|?").matchesAnyOf(text) ? null : text;
  }
}
