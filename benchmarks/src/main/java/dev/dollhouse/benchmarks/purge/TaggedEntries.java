package dev.dollhouse.benchmarks.purge;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.PurgeStatus;
import dev.dollhouse.thymeleaf.CacheDialect;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.templateresolver.StringTemplateResolver;

/**
 * A node's small entries, which share one tag. Each shows the edition that it was rendered in. That
 * is not in its key, so only a purge changes it.
 */
final class TaggedEntries {
  private static final String TAG = "catalog";
  private static final String TEMPLATE =
      """
      <i th:each="id : ${ids}" cache:ttl="1d" cache:tags="%s" cache:ignore="edition" \
      th:text="|${id}/${edition}|"></i>"""
          .formatted(TAG);

  private final TemplateEngine engine = new SpringTemplateEngine();

  TaggedEntries(FragmentCache cache) {
    StringTemplateResolver templates = new StringTemplateResolver();
    templates.setCacheable(true);
    engine.setTemplateResolver(templates);
    engine.addDialect(new CacheDialect(cache));
  }

  /** Purges every entry through this node, which the store must accept. */
  static void purge(FragmentCache node) {
    if (node.invalidate(TAG) != PurgeStatus.ACCEPTED) {
      throw new IllegalStateException("The store did not accept a purge");
    }
  }

  /**
   * Requests a run of entries in the current edition, and tells whether all show the expected one.
   */
  boolean shows(int first, int count, int current, int expected) {
    var ids = IntStream.range(first, first + count).boxed().toList();
    String page =
        engine.process(TEMPLATE, new Context(Locale.US, Map.of("ids", ids, "edition", current)));
    StringBuilder wanted = new StringBuilder();
    ids.forEach(id -> wanted.append("<i>").append(id).append('/').append(expected).append("</i>"));
    return page.contentEquals(wanted);
  }

  /** Does the same, and throws unless they do. */
  void check(int first, int count, int current, int expected) {
    if (!shows(first, count, current, expected)) {
      throw new IllegalStateException(
          "In edition %d, the entries from %d do not show edition %d"
              .formatted(current, first, expected));
    }
  }
}
