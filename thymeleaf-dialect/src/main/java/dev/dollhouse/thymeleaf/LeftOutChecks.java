package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.MapMaker;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.AttributeName;
import org.thymeleaf.engine.AttributeNames;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.exceptions.TemplateProcessingException;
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

/**
 * Has each template checked once for blocks that will never run. Thymeleaf says when a view starts,
 * but not when a template is inserted, so those are found by the attributes that insert them.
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

  List<IProcessor> processors(TemplateMode mode) {
    return List.of(
        new OfView(mode),
        new OfInsertion(mode, "insert"),
        new OfInsertion(mode, "replace"),
        new OfInsertion(mode, "include"));
  }

  private boolean isNew(Object source) {
    return !checked.contains(source) && checked.add(source);
  }

  private void check(TemplateData template, ITemplateContext context) {
    fragments.checkSelected(template, context);
    layouts.checkComponents(template, context);
  }

  private final class OfView extends AbstractTemplateBoundariesProcessor {
    OfView(TemplateMode mode) {
      super(mode, 0);
    }

    @Override
    public void doProcessTemplateStart(
        ITemplateContext context,
        ITemplateStart start,
        ITemplateBoundariesStructureHandler handler) {}

    /** Only now is it known what a layout has done with the view. */
    @Override
    public void doProcessTemplateEnd(
        ITemplateContext context, ITemplateEnd end, ITemplateBoundariesStructureHandler handler) {
      TemplateData template = context.getTemplateData();
      if (isNew(template)) {
        check(template, context);
        layouts.checkDecorated(template, context);
      }
    }
  }

  private final class OfInsertion extends AbstractElementTagProcessor {
    private final AttributeName name;

    OfInsertion(TemplateMode mode, String name) {
      super(mode, StandardDialect.PREFIX, null, false, name, true, 0);
      this.name = AttributeNames.forName(mode, StandardDialect.PREFIX, name);
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
      IAttribute insertion = tag.getAttribute(name);
      // Inside a block, what is inserted is cached anyway.
      if (!(context instanceof RecordingContext) && insertion.hasLocation() && isNew(insertion)) {
        View view = blocks.view(context);
        TemplateModel inserted =
            view.unwatched(() -> find(String.valueOf(insertion.getValue()), view.raw));
        if (inserted != null) {
          // Messages name the file as the template stack has it.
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
  }

  /**
   * Returns the template that an attribute inserts, or null if that needs no check, or takes more
   * than reading a variable.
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
