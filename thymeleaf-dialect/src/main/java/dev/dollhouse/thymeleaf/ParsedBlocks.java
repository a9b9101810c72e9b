package dev.dollhouse.thymeleaf;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.FragmentCache;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IModel;

/** One dialect's parsed blocks, and the cache that they belong to. */
final class ParsedBlocks {
  /**
   * Keyed weakly by the block's {@code ttl} attribute, so an entry goes when Thymeleaf drops the
   * template.
   */
  private final Cache<IAttribute, ParsedBlock> known =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  final Templates templates;
  private final @Nullable FragmentCache cache;
  private final String prefix;

  ParsedBlocks(@Nullable FragmentCache cache, String prefix) {
    this.cache = cache;
    this.prefix = prefix;
    this.templates = new Templates(prefix);
  }

  View view(ITemplateContext context) {
    return new View((IEngineContext) context, cache, templates);
  }

  @Nullable ParsedBlock known(@Nullable IAttribute ttl, View view) {
    ParsedBlock parsedBlock = ttl == null ? null : known.policy().getIfPresentQuietly(ttl);
    return parsedBlock != null && parsedBlock.engine() == view.engine ? parsedBlock : null;
  }

  ParsedBlock parse(@Nullable IAttribute ttl, IModel model, View view) {
    ParsedBlock parsedBlock = view.unwatched(() -> ParsedBlock.parse(model, prefix, view));
    if (ttl != null
        && ttl.hasLocation()
        && view.unwatched(() -> Rewrites.areImpossible(model, view.raw))) {
      known.put(ttl, parsedBlock);
    }
    return parsedBlock;
  }
}
