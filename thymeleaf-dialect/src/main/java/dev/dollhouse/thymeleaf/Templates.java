package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.cache.ICache;
import org.thymeleaf.cache.TemplateCacheKey;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.exceptions.TemplateInputException;
import org.thymeleaf.model.ICloseElementTag;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IOpenElementTag;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.templatemode.TemplateMode;

/** Finds templates again through Thymeleaf's own cache, which follows reloads, and digests them. */
final class Templates {
  private static final String SEPARATOR = "\0";

  private final Cache<IModel, String> digests =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  /** A second parse of each template with a cached loop, kept as long as Thymeleaf's own. */
  private final Cache<TemplateData, TemplateModel> reparsed =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  final Holes holes;
  final PageTemplates pages = new PageTemplates(this);

  private volatile @Nullable Expressions expressions;

  Templates(String prefix) {
    this.holes = new Holes(prefix);
  }

  static String source(IModel model) {
    var source = new StringWriter();
    source.write(model.getTemplateMode().name());
    try {
      model.write(source);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return source.toString();
  }

  String digest(IModel model) {
    // A TemplateModel is immutable. Other models are built for one request, and may change.
    return model instanceof TemplateModel ? digests.get(model, Templates::compute) : compute(model);
  }

  static String compute(IModel model) {
    return Hashing.sha256().hashUnencodedChars(source(model)).toString().substring(0, 32);
  }

  /**
   * Returns the reference that an entry stores for an included template: its owner, its name and
   * its selectors. Thymeleaf caches the template under the same three.
   */
  static String reference(TemplateData owner, TemplateData included) {
    List<String> parts = new ArrayList<>(List.of(owner.getTemplate(), included.getTemplate()));
    parts.addAll(requireNonNullElse(included.getTemplateSelectors(), Set.of()));
    return String.join(SEPARATOR, parts);
  }

  /** Returns the digest that a referenced template has now, or null if it is gone or broken. */
  @Nullable String digest(String reference, IEngineContext context) {
    try {
      if (Holes.isReference(reference)) {
        return holes.find(reference, context) == null ? null : Holes.FOUND;
      }
      TemplateSource source = source(reference, context);
      TemplateModel model = source == null ? null : source.model();
      return model == null ? null : digest(model);
    } catch (TemplateInputException e) {
      // The render that follows reports it, if it still includes the template.
      return null;
    }
  }

  /** Returns the template that a reference names, or null if its owner is gone. */
  static @Nullable TemplateSource source(String reference, ITemplateContext context) {
    List<String> parts = Splitter.on(SEPARATOR).splitToList(reference);
    String name = parts.get(0);
    TemplateData owner =
        context.getTemplateStack().stream()
            .filter(each -> each.getTemplate().equals(name))
            .findFirst()
            .orElse(null);
    if (owner == null) {
      TemplateModel model = find(name, Set.of(), context);
      owner = model == null ? null : model.getTemplateData();
    }
    return owner == null
        ? null
        : TemplateSource.inserted(
            context, owner, parts.get(1), Set.copyOf(parts.subList(2, parts.size())), null);
  }

  static @Nullable TemplateModel find(
      String template, Set<String> selectors, ITemplateContext context) {
    return context
        .getConfiguration()
        .getTemplateManager()
        .parseStandalone(context, template, selectors, null, true, false);
  }

  /** Parses a template without Thymeleaf's cache. Returns null if it is gone. */
  static @Nullable TemplateModel parseAgain(
      String template,
      @Nullable Set<String> selectors,
      TemplateMode mode,
      ITemplateContext context) {
    return context
        .getConfiguration()
        .getTemplateManager()
        .parseStandalone(context, template, selectors, mode, false, false);
  }

  static IModel elementAt(TemplateModel template, int start) {
    IModel element =
        template.getConfiguration().getModelFactory(template.getTemplateMode()).createModel();
    IntStream.range(start, endOf(template, start)).mapToObj(template::get).forEach(element::add);
    return element;
  }

  /** Returns a copy of the element that starts with this very tag, if Thymeleaf's cache has it. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable IModel cachedElement(IProcessableElementTag tag, IEngineConfiguration engine) {
    ICache<TemplateCacheKey, TemplateModel> cache = TemplateSource.cacheOf(engine);
    if (cache == null) {
      return null;
    }
    for (TemplateCacheKey key : cache.keySet()) {
      TemplateModel model = key.getTemplate().equals(tag.getTemplateName()) ? cache.get(key) : null;
      for (int i = 0; model != null && i < model.size(); i++) {
        if (model.get(i) == tag) {
          return elementAt(model, i);
        }
      }
    }
    return null;
  }

  /** Returns the index after the element, or other event, that starts at an index. */
  static int endOf(IModel model, int start) {
    int end = start;
    int depth = 0;
    do {
      ITemplateEvent event = model.get(end++);
      if (event instanceof IOpenElementTag) {
        depth++;
      } else if (event instanceof ICloseElementTag close && !close.isUnmatched()) {
        depth--;
      }
    } while (depth > 0);
    return end;
  }

  /**
   * Returns the event just before an element in its template. Thymeleaf does not show that to
   * processors, so the template is parsed again.
   */
  @Nullable ITemplateEvent eventBefore(IProcessableElementTag tag, ITemplateContext context) {
    if (!tag.hasLocation()) {
      return null;
    }
    TemplateData own = null;
    for (TemplateData data : context.getTemplateStack()) {
      own = data.getTemplate().equals(tag.getTemplateName()) ? data : own;
    }
    TemplateModel model = own == null ? null : reparsed.getIfPresent(own);
    if (model == null) {
      Set<String> selectors = own == null ? null : own.getTemplateSelectors();
      model = parseAgain(tag.getTemplateName(), selectors, tag.getTemplateMode(), context);
      if (own != null && model != null) {
        reparsed.put(own, model);
      }
    }
    for (int i = 1; model != null && i < model.size(); i++) {
      if (model.get(i) instanceof IProcessableElementTag found
          && Rewrites.isSameElement(found, tag)) {
        return model.get(i - 1);
      }
    }
    return null;
  }

  /**
   * Returns an engine's {@link Expressions}. Only the last is kept, since a dialect usually serves
   * one engine.
   */
  Expressions expressions(IEngineConfiguration configuration) {
    Expressions known = expressions;
    if (known == null || known.real != configuration) {
      known = new Expressions(configuration);
      expressions = known;
    }
    return known;
  }
}
