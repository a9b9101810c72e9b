package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.block.LocaleUse;
import dev.dollhouse.internal.read.Portable;
import dev.dollhouse.internal.read.Source;
import dev.dollhouse.internal.web.PageInputs;
import dev.dollhouse.internal.web.PageRead;
import dev.dollhouse.internal.web.PageViews;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.exceptions.TemplateEngineException;
import org.thymeleaf.standard.StandardDialect;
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
  private static final List<String> LAYOUT_ATTRIBUTES = List.of("insert", "replace", "include");

  private static final Pattern COMPUTED_NAME = Pattern.compile("[^:(]*[$*]\\{");

  /**
   * Matches a selector or a named parameter. If the text before a value's first fragment expression
   * has either, the whole value is a fragment expression without its braces.
   */
  private static final Pattern UNWRAPPED = Pattern.compile("::|\\([^)]*=");

  private final Templates templates;
  private final Cache<TemplateModel, Summary> summaries =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  /**
   * What one template's source says.
   *
   * @param decorators the values of {@code layout:decorate}, which no processor sees, since the
   *     Layout Dialect runs first
   * @param components the values of {@code layout:insert}, {@code layout:replace} and {@code
   *     layout:include}
   * @param printed the fragment expressions that {@code th:text} or {@code th:utext} writes
   */
  private record Summary(
      LocaleUses locale, List<String> decorators, List<String> components, List<String> printed) {}

  PageTemplates(Templates templates) {
    this.templates = templates;
  }

  void startView(PageViews page, ITemplateContext context) {
    page.locale().knowsView();
    TemplateEngines.add(page, context.getConfiguration());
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
    var byLayout = new Insertion(page, context, data, data.getTemplateMode());
    Stream.concat(summary.decorators.stream(), summary.components.stream())
        .forEach(byLayout::follow);
    summary.printed.forEach(new Insertion(page, context, data, null)::follow);
    if (Stream.concat(summary.components.stream(), summary.printed.stream())
        .anyMatch(value -> COMPUTED_NAME.matcher(value).lookingAt())) {
      // The name may come from a variable that is not set yet, so the template stays unknown.
      page.locale().use(LocaleUse.Format.ANY);
      if (data.getValidity().isCacheable()) {
        page.add(new Reload(source), Reload.of(model));
      }
    }
  }

  private static Summary summarize(TemplateModel model) {
    return new Summary(
        LocaleUses.in(model),
        valuesOf(model, "layout", List.of("decorate")).toList(),
        valuesOf(model, "layout", LAYOUT_ATTRIBUTES).toList(),
        valuesOf(model, StandardDialect.PREFIX, List.of("text", "utext"))
            .filter(value -> value.strip().startsWith("~{"))
            .toList());
  }

  private static Stream<String> valuesOf(
      TemplateModel model, String prefix, List<String> attributes) {
    return SourceBlock.tags(model)
        .flatMap(tag -> attributes.stream().map(name -> tag.getAttributeValue(prefix, name)))
        .filter(Objects::nonNull);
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
        // Thymeleaf reports the error itself, if it ever runs this attribute.
        page.locale().use(LocaleUse.Format.ANY);
      }
    }

    /**
     * Follows an expression and ignores its errors. An error in a branch that is not taken is
     * harmless, and Thymeleaf reports an error in the branch that is.
     */
    private void follow(IStandardExpression expression) {
      try {
        followOrFail(expression);
      } catch (TemplateEngineException ignored) {
        // Nothing is inserted from it.
      }
    }

    private void followOrFail(IStandardExpression expression) {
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
   * A read whose value changes whenever Thymeleaf parses a template again, as it does after its
   * cache is cleared.
   */
  private record Reload(TemplateSource source) implements PageRead {
    static String of(@Nullable TemplateModel model) {
      return Integer.toString(System.identityHashCode(model));
    }

    @Override
    public String read(PageInputs page) {
      return of(source.model());
    }

    @Override
    public String label() {
      return "reloading of " + source.name();
    }
  }

  /**
   * A read of a template's current digest, so that a page misses once the template has been edited
   * and reloaded.
   */
  private record Digest(TemplateSource source, Templates templates) implements PageRead, Portable {
    private record Published(TemplateSource source) implements Form {
      @Override
      public Digest restore(Portable.Place place) {
        return new Digest(
            source, requireNonNull(TemplateHooks.of(source.configuration)).pages().templates);
      }
    }

    @Override
    public Form portable(Source page) {
      return new Published(source);
    }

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
