package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.block.LocaleUse;
import dev.dollhouse.internal.web.PageInputs;
import dev.dollhouse.internal.web.PageRead;
import dev.dollhouse.internal.web.PageViews;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.exceptions.TemplateEngineException;
import org.thymeleaf.standard.expression.ConditionalExpression;
import org.thymeleaf.standard.expression.DefaultExpression;
import org.thymeleaf.standard.expression.Fragment;
import org.thymeleaf.standard.expression.FragmentExpression;
import org.thymeleaf.standard.expression.IStandardExpression;
import org.thymeleaf.standard.expression.NoOpToken;
import org.thymeleaf.standard.expression.StandardExpressions;
import org.thymeleaf.templatemode.TemplateMode;
import org.thymeleaf.templateresource.StringTemplateResource;
import org.thymeleaf.util.EscapedAttributeUtils;

/** Tells a guest page which templates it is made from, and what those do with the locale. */
final class PageTemplates {
  private static final List<String> LAYOUT_ATTRIBUTES =
      List.of("decorate", "insert", "replace", "include");

  /**
   * A selector or a parameter before the first fragment expression shows that the value is one
   * itself.
   */
  private static final Pattern UNWRAPPED = Pattern.compile("::|\\([^)]*=");

  private final Templates templates;
  private final Cache<TemplateModel, Summary> summaries =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  /**
   * What one template's source says.
   *
   * @param layouts the values of the Layout Dialect's attributes, which run before any other
   *     dialect could see them
   */
  private record Summary(LocaleUses locale, List<String> layouts) {}

  PageTemplates(Templates templates) {
    this.templates = templates;
  }

  void startView(PageViews page, ITemplateContext context) {
    page.locale().knowsView();
    if (LocaleUses.areHiddenBy(context.getConfiguration())) {
      page.locale().use(LocaleUse.Format.ANY);
    }
    add(page, TemplateSource.ofView(context), context);
  }

  /** Adds the templates that the value of {@code th:insert} or the like may lead to. */
  void insert(PageViews page, @Nullable String value, ITemplateContext context) {
    new Insertion(page, context, context.getTemplateData(), null).follow(value);
  }

  /** Adds a template that a block has inserted, given its reference. */
  void addFromBlock(PageViews page, String reference, ITemplateContext context) {
    TemplateSource source =
        Holes.isReference(reference) ? null : Templates.source(reference, context);
    if (source != null) {
      add(page, source, context);
    }
  }

  private void add(PageViews page, TemplateSource source, ITemplateContext context) {
    var read = new Digest(source, templates);
    TemplateModel model = page.has(read) ? null : source.model();
    if (model == null) {
      return;
    }
    TemplateData data = model.getTemplateData();
    // A template that is given as a text is its own name, and so cannot be edited.
    boolean isText =
        data.getTemplateResource() instanceof StringTemplateResource text
            && text.getDescription().equals(data.getTemplate());
    page.add(read, isText ? null : templates.digest(model));
    Summary summary = summaries.get(model, PageTemplates::summarize);
    summary.locale.reportTo(page.locale(), context.getConfiguration());
    summary.layouts.forEach(new Insertion(page, context, data, data.getTemplateMode())::follow);
  }

  private static Summary summarize(TemplateModel model) {
    List<String> layouts =
        SourceBlock.tags(model)
            .flatMap(
                tag ->
                    LAYOUT_ATTRIBUTES.stream().map(name -> tag.getAttributeValue("layout", name)))
            .filter(Objects::nonNull)
            .toList();
    return new Summary(LocaleUses.in(model), layouts);
  }

  /**
   * Follows a fragment expression to its templates. It evaluates their names, and none of their
   * parameters.
   */
  private final class Insertion {
    private final PageViews page;
    private final ITemplateContext context;
    private final TemplateData owner;
    private final @Nullable TemplateMode mode;

    Insertion(
        PageViews page, ITemplateContext context, TemplateData owner, @Nullable TemplateMode mode) {
      this.page = page;
      this.context = context;
      this.owner = owner;
      this.mode = mode;
    }

    void follow(@Nullable String value) {
      String text =
          EscapedAttributeUtils.unescapeAttribute(
                  owner.getTemplateMode(), requireNonNullElse(value, ""))
              .strip();
      int first = text.indexOf("~{");
      boolean isWrapped =
          first >= 0
              && !UNWRAPPED.matcher(text.substring(0, first).replaceAll("\\{[^}]*}", "")).find();
      try {
        follow(
            StandardExpressions.getExpressionParser(context.getConfiguration())
                .parseExpression(context, isWrapped ? text : "~{" + text + "}"));
      } catch (TemplateEngineException e) {
        // The attribute's own processor reports it, if that gets here at all.
        page.locale().use(LocaleUse.Format.ANY);
      }
    }

    private void follow(IStandardExpression expression) {
      if (expression instanceof ConditionalExpression choice) {
        follow(choice.getThenExpression());
        follow(choice.getElseExpression());
      } else if (expression instanceof DefaultExpression fallback) {
        follow(fallback.getQueriedExpression());
        follow(fallback.getDefaultExpression());
      } else if (expression instanceof FragmentExpression fragment) {
        follow(valueOf(fragment.getTemplateName()), valueOf(fragment.getFragmentSelector()));
      } else if (expression.execute(context) instanceof Fragment fragment) {
        follow(fragment, null);
      }
    }

    private @Nullable Object valueOf(@Nullable IStandardExpression part) {
      return part == null ? null : part.execute(context);
    }

    private void follow(@Nullable Object name, @Nullable Object selector) {
      String part =
          selector == null ? "" : selector.toString().strip().replaceFirst("^\\[(.*[^'])]$", "$1");
      Set<String> selectors = part.isBlank() ? Set.of() : Set.of(part);
      if (name instanceof Fragment fragment) {
        if (fragment.getTemplateModel() != null) {
          TemplateData data = fragment.getTemplateModel().getTemplateData();
          addOf(data, data.getTemplate(), data.getTemplateSelectors());
        }
      } else if (name == null || name.equals("this") || name.toString().isBlank()) {
        // Thymeleaf looks for the selector in each template of the stack.
        if (!selectors.isEmpty()) {
          List.copyOf(context.getTemplateStack())
              .forEach(each -> addOf(owner, each.getTemplate(), selectors));
        }
      } else if (!name.equals(NoOpToken.VALUE)) {
        addOf(owner, name.toString(), selectors);
      }
    }

    private void addOf(TemplateData from, String template, @Nullable Set<String> selectors) {
      add(page, TemplateSource.inserted(context, from, template, selectors, mode), context);
    }
  }

  /**
   * The digest that a template has now, so that a page misses once that has been edited and
   * reloaded.
   */
  private record Digest(TemplateSource source, Templates templates) implements PageRead {
    @Override
    public String read(PageInputs page) {
      TemplateModel model = source.model();
      return model == null ? "" : templates.digest(model);
    }

    @Override
    public String label() {
      return "template " + source.name();
    }

    @Override
    public String toString() {
      return "template " + source;
    }
  }
}
