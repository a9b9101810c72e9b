package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.inline.IInliner;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.standard.inline.StandardCSSInliner;
import org.thymeleaf.standard.inline.StandardHTMLInliner;
import org.thymeleaf.standard.inline.StandardJavaScriptInliner;
import org.thymeleaf.standard.inline.StandardTextInliner;
import org.thymeleaf.standard.inline.StandardXMLInliner;

/**
 * Finds the hole that an entry refers to. A reference names the template, the inlining mode, a
 * digest of the element, and the line. With those, a node that never rendered the enclosing block
 * can find the hole in the template.
 */
final class Holes {
  /** What {@link Templates#digest} gives for the reference of a hole that can be found. */
  static final String FOUND = "found";

  private static final String START = "\0hole";
  private static final int MAX_HOLES = 10_000;

  private final Cache<String, ParsedHole> known =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_HOLES).build();
  private final String prefix;

  Holes(String prefix) {
    this.prefix = prefix;
  }

  static boolean isReference(String reference) {
    return reference.startsWith(START);
  }

  ParsedHole register(IModel model, IEngineContext context) {
    ITemplateEvent tag = model.get(0);
    IInliner inliner = context.getInliner();
    String template =
        requireNonNullElse(tag.getTemplateName(), context.getTemplateData().getTemplate());
    String reference =
        String.join(
            "\0",
            START,
            template,
            inliner == null ? "" : inliner.getName(),
            Templates.compute(model),
            Integer.toString(tag.getLine()));
    return known.get(
        reference,
        unused ->
            ParsedHole.of(reference, model, prefix, context.getTemplateData(), inliner, context));
  }

  /** Returns the hole, or null if its template no longer has it. */
  @Nullable ParsedHole find(String reference, IEngineContext context) {
    ParsedHole parsedHole = known.getIfPresent(reference);
    if (parsedHole != null) {
      return parsedHole;
    }
    List<String> parts = Splitter.on('\0').splitToList(reference.substring(START.length() + 1));
    IEngineConfiguration configuration = context.getConfiguration();
    TemplateModel template = Templates.find(parts.get(0), Set.of(), context);
    for (int i = 0; template != null && i < template.size(); i++) {
      if (template.get(i) instanceof IProcessableElementTag tag
          && (Markup.isElement(tag, prefix, HoleProcessors.NAME)
              || tag.hasAttribute(prefix, HoleProcessors.NAME))) {
        IModel element = Templates.elementAt(template, i);
        if (Templates.compute(element).equals(parts.get(2))) {
          parsedHole =
              ParsedHole.of(
                  reference,
                  element,
                  prefix,
                  template.getTemplateData(),
                  inliner(parts.get(1), configuration),
                  context);
          known.put(reference, parsedHole);
          return parsedHole;
        }
      }
    }
    return null;
  }

  private static @Nullable IInliner inliner(String name, IEngineConfiguration configuration) {
    if (name.isEmpty()) {
      return null;
    }
    return Stream.<IInliner>of(
            new StandardHTMLInliner(configuration),
            new StandardXMLInliner(configuration),
            new StandardTextInliner(configuration),
            new StandardJavaScriptInliner(configuration),
            new StandardCSSInliner(configuration))
        .filter(each -> each.getName().equals(name))
        .findFirst()
        .orElse(null);
  }
}
