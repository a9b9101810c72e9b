package dev.dollhouse.thymeleaf;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.block.NotCached;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.exceptions.TemplateInputException;
import org.thymeleaf.model.IProcessableElementTag;

/**
 * Finds the blocks that a selector or a layout drops while it keeps their content. No processor
 * runs on a dropped block, so the blocks are read from the template's file. Results are cached for
 * as long as Thymeleaf keeps the template.
 */
final class SourceBlocks {
  final String prefix;
  private final ParsedBlocks parsed;
  private final Cache<TemplateData, List<SourceBlock>> byTemplate =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();
  private final Cache<Object, Optional<SourceBlock.Wrapper>> wrappers =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  SourceBlocks(ParsedBlocks parsed, String prefix) {
    this.parsed = parsed;
    this.prefix = prefix;
  }

  View view(ITemplateContext context) {
    return parsed.view(context);
  }

  List<SourceBlock> in(TemplateData template, ITemplateContext context) {
    List<SourceBlock> blocks = byTemplate.getIfPresent(template);
    if (blocks == null) {
      View view = parsed.view(context);
      try {
        blocks = view.unwatched(() -> SourceBlock.allIn(template, prefix, view.raw));
      } catch (TemplateInputException e) {
        // A resolver need not find a template a second time, and the page renders without its
        // blocks.
        blocks = List.of();
      }
      byTemplate.put(template, blocks);
    }
    return blocks;
  }

  /**
   * Returns the nearest block around an element. Returns null if there is none, or if the element
   * is itself a block or a hole.
   */
  @Nullable SourceBlock around(
      IProcessableElementTag tag, TemplateData template, ITemplateContext context) {
    if (SourceBlock.isBlock(tag, prefix)
        || tag.hasAttribute(prefix, HoleProcessors.NAME)
        || Markup.isElement(tag, prefix, HoleProcessors.NAME)) {
      return null;
    }
    return in(template, context).stream()
        .filter(block -> block.holds(tag))
        .reduce((outer, inner) -> inner)
        .orElse(null);
  }

  /**
   * Returns the cached wrapper for some content, or asks the finder for it.
   *
   * @param content an object that is replaced when the content changes, such as one of its
   *     attributes
   */
  Optional<SourceBlock.Wrapper> wrapperOf(
      Object content, ITemplateContext context, Supplier<Optional<SourceBlock.Wrapper>> finder) {
    Optional<SourceBlock.Wrapper> wrapper = wrappers.getIfPresent(content);
    if (wrapper == null) {
      wrapper = parsed.view(context).unwatched(finder);
      wrappers.put(content, wrapper);
    }
    return wrapper;
  }

  void warn(SourceBlock block, ITemplateContext context, NotCached why) {
    parsed.parse(null, block.element(), parsed.view(context)).block().warn(why);
  }
}
