package dev.dollhouse.thymeleaf;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.AttributeName;
import org.thymeleaf.engine.AttributeNames;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IOpenElementTag;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.AbstractElementTagProcessor;
import org.thymeleaf.processor.element.IElementTagStructureHandler;
import org.thymeleaf.standard.StandardDialect;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Finds each {@link EnclosingLoop} and runs it. Thymeleaf runs every other {@code th:each}. It also
 * runs an enclosing loop that is inside another block's render, or whose block has not been parsed
 * yet.
 *
 * <p>A loop's body is read from Thymeleaf's template cache. A model processor would be given the
 * body too, but would make Thymeleaf forget the white space between the items of every other loop.
 */
final class EnclosingLoops {
  /**
   * After the processors of blocks and holes, and above the range that {@link Markup} takes for
   * outer attributes.
   */
  private static final int PRECEDENCE = 900;

  private final ParsedBlocks parsedBlocks;
  private final TemplateHooks hooks;
  private final String prefix;

  /**
   * Keyed weakly by the {@code th:each} attribute, so an entry goes when Thymeleaf drops the
   * template.
   */
  private final Cache<IAttribute, Optional<Candidate>> candidates =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  EnclosingLoops(ParsedBlocks parsedBlocks, TemplateHooks hooks, String prefix) {
    this.parsedBlocks = parsedBlocks;
    this.hooks = hooks;
    this.prefix = prefix;
  }

  IProcessor processor(TemplateMode mode) {
    return new Run(mode);
  }

  /** A loop whose body is fixed markup around one element. */
  private interface Candidate {
    /** Returns null if it cannot be run as a cached loop now. */
    @Nullable EnclosingLoop resolve(View view);
  }

  /**
   * A loop that includes a fragment. It finds the fragment on each run, since the fragment's file
   * may be reloaded while the loop's template stays cached.
   */
  private final class Including implements Candidate {
    private final Loop loop;
    private final Surroundings outer;
    private final Inclusion inclusion;
    private final Cache<TemplateModel, Optional<EnclosingLoop>> byFragment =
        Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

    /**
     * Set once the fragment has turned out to hold no usable block, so that later runs skip the
     * search.
     */
    private volatile boolean isUncached;

    Including(Loop loop, Surroundings outer, Inclusion inclusion) {
      this.loop = loop;
      this.outer = outer;
      this.inclusion = inclusion;
    }

    @Override
    public @Nullable EnclosingLoop resolve(View view) {
      if (isUncached) {
        return null;
      }
      EnclosingLoop found = view.unwatched(() -> find(view));
      isUncached = found == null;
      if (found != null) {
        hooks.inserting(inclusion.attribute(), view.raw);
      }
      return found;
    }

    private @Nullable EnclosingLoop find(View view) {
      try {
        TemplateModel fragment = inclusion.fragment(view.raw);
        return fragment == null || !fragment.getTemplateData().getValidity().isCacheable()
            ? null
            : byFragment
                .get(
                    fragment,
                    unused ->
                        Optional.ofNullable(
                            EnclosingLoop.including(
                                loop, outer, inclusion, fragment, prefix, view.raw)))
                .orElse(null);
      } catch (TemplateProcessingException e) {
        // Thymeleaf reports the error itself when it inserts the fragment for an item.
        return null;
      }
    }
  }

  private @Nullable Candidate candidate(
      IProcessableElementTag tag, IAttribute each, ITemplateContext context) {
    Optional<Candidate> known = candidates.policy().getIfPresentQuietly(each);
    if (known == null) {
      View view = parsedBlocks.view(context);
      known = view.unwatched(() -> Optional.ofNullable(parse(tag, each, view)));
      candidates.put(each, known);
    }
    return known.orElse(null);
  }

  private @Nullable Candidate parse(IProcessableElementTag tag, IAttribute each, View view) {
    IEngineConfiguration engine = view.raw.getConfiguration();
    TemplateMode mode = tag.getTemplateMode();
    IModel element = Templates.cachedElement(tag, engine);
    if (element == null
        || !engine.getPreProcessors(mode).isEmpty()
        || !engine.getPostProcessors(mode).isEmpty()
        || view.expressions().hasCustomTexts
        || !Rewrites.areImpossible(element, view.raw)) {
      return null;
    }
    IProcessableElementTag bare = new StandardMarkup(engine).without(tag, "each");
    element.replace(0, bare);
    Surroundings outer = Surroundings.of(element, prefix, view.raw);
    if (outer == null || outer.tags().size() == 1) {
      return null;
    }
    Loop loop = Loop.enclosing(Markup.value(each, tag), tag, bare, view);
    if (SourceBlock.isBlock(outer.element(), prefix)) {
      EnclosingLoop around = EnclosingLoop.around(loop, outer, prefix);
      return around == null ? null : unused -> around;
    }
    Inclusion inclusion = Inclusion.of(outer.element(), view.raw);
    return inclusion == null ? null : new Including(loop, outer, inclusion);
  }

  private final class Run extends AbstractElementTagProcessor {
    private final AttributeName name;

    Run(TemplateMode mode) {
      super(mode, StandardDialect.PREFIX, null, false, "each", true, PRECEDENCE);
      this.name = AttributeNames.forName(mode, StandardDialect.PREFIX, "each");
    }

    @Override
    protected void doProcess(
        ITemplateContext context, IProcessableElementTag tag, IElementTagStructureHandler handler) {
      if (context instanceof RecordingContext
          || !(tag instanceof IOpenElementTag)
          || !context.getTemplateData().getValidity().isCacheable()) {
        return;
      }
      IAttribute each = tag.getAttribute(name);
      Candidate candidate = each.hasLocation() ? candidate(tag, each, context) : null;
      if (candidate == null) {
        return;
      }
      View view = parsedBlocks.view(context);
      EnclosingLoop enclosing = candidate.resolve(view);
      ParsedBlock block = enclosing == null ? null : parsedBlocks.known(enclosing.ttl(), view);
      if (enclosing == null
          || block == null
          || block.loop() != null
          || !block.block().cachesFor(view.state)) {
        return;
      }
      Loop.Header header = enclosing.loop().evaluate(view);
      if (isInMemory(header.iterable())) {
        handler.replaceWith(BlockExecution.of(block, view, enclosing, header), false);
      } else {
        handler.removeAttribute(name);
        handler.iterateElement(header.variable(), header.status(), header.iterable());
      }
    }

    /** A stream or a cursor may be too long to list, or give the same object for every row. */
    private static boolean isInMemory(@Nullable Object iterable) {
      return iterable instanceof Collection
          || iterable instanceof Map
          || iterable instanceof Object[];
    }
  }
}
