package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.FragmentCache;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.dialect.AbstractProcessorDialect;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.standard.processor.StandardXmlNsTagProcessor;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Adds {@code <cache:fragment>}, {@code <cache:hole>} and the {@code cache:*} attributes to
 * Thymeleaf.
 *
 * <pre>{@code
 * templateEngine.addDialect(new CacheDialect());
 * }</pre>
 */
public final class CacheDialect extends AbstractProcessorDialect {
  /**
   * Ahead of the standard dialect (1000), so that a hit pays for none of its attributes. Level with
   * Spring Security's, so that blocks come after {@code sec:authorize} and before {@code
   * sec:authentication}.
   */
  private static final int PRECEDENCE = 800;

  private final @Nullable FragmentCache cache;

  /** Creates a dialect that uses the web application's cache. */
  public CacheDialect() {
    super("Dollhouse", "cache", PRECEDENCE);
    this.cache = null;
  }

  /** Creates a dialect that uses the given cache. It works with or without a web request. */
  public CacheDialect(FragmentCache cache) {
    super("Dollhouse", "cache", PRECEDENCE);
    this.cache = requireNonNull(cache);
  }

  @Override
  public Set<IProcessor> getProcessors(String prefix) {
    var parsedBlocks = new ParsedBlocks(cache, prefix);
    var sources = new SourceBlocks(parsedBlocks, prefix);
    var layouts = new LayoutContent(sources);
    var fragments = new SelectedFragments(sources);
    var hooks =
        new TemplateHooks(
            new LeftOutChecks(sources, fragments, layouts), parsedBlocks.templates.pages);
    var loops = new EnclosingLoops(parsedBlocks, hooks, prefix);
    Set<IProcessor> processors = new HashSet<>(Set.of(layouts.processor()));
    for (TemplateMode mode : EnumSet.complementOf(EnumSet.of(TemplateMode.RAW))) {
      processors.addAll(BlockProcessors.of(parsedBlocks, mode, prefix));
      processors.addAll(HoleProcessors.of(parsedBlocks, mode, prefix));
      processors.addAll(StrayProcessor.of(mode, prefix));
      processors.addAll(hooks.processors(mode));
      if (mode.isMarkup()) {
        processors.add(new StandardXmlNsTagProcessor(mode, prefix));
        processors.addAll(AuthorizeProcessor.of(mode));
        processors.addAll(fragments.processors(mode));
        processors.add(loops.processor(mode));
      }
    }
    return processors;
  }
}
