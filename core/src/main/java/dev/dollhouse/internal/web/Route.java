package dev.dollhouse.internal.web;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import dev.dollhouse.internal.block.Block;
import dev.dollhouse.internal.block.BlockSpec;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.key.Key;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A group of pages that probably run the same code: those under one rule whose paths differ only in
 * numbers, such as {@code /products/1} and {@code /products/2}. To the engine they are one block. A
 * route also holds what this node has learned from their renders. Thread-safe.
 */
final class Route {
  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
  private static final int MAX_LEARNED = 64;

  final Id id;
  final Block block;

  /**
   * For each read, how many times in a row it gave another result outside the servlet than inside.
   */
  private final Map<PageRead, Integer> mismatches = new ConcurrentHashMap<>();

  private volatile Set<String> leftAttributes = Set.of();
  private volatile @Nullable String earlierFilter;

  /** Identifies a route by its rule's pattern, and its path with each number replaced by 0. */
  record Id(String pattern, String shape) {
    static Id of(PageSpec rule, String path) {
      return new Id(rule.pattern(), DIGITS.collapseFrom(path, '0'));
    }
  }

  Route(Engine engine, Id id) {
    this.id = id;
    Key source = Key.digestOf(List.of(id.pattern, id.shape, StoredBody.LAYOUT));
    this.block =
        engine.block(
            new BlockSpec(
                BlockSpec.placeOfPage(id.pattern),
                BlockSpec.PAGE,
                source,
                List.of(),
                Set.of(),
                false));
  }

  /** Returns the sorted names of its pages' {@link LeftAttributes}. */
  Set<String> leftAttributes() {
    return leftAttributes;
  }

  /**
   * Returns the class of an application's filter that runs before {@code StartFilter}, or an empty
   * string. It looks at the stack, so call it within one of the route's requests.
   */
  String earlierFilter() {
    String known = earlierFilter;
    if (known == null) {
      known =
          Callers.earlierFilters().map(StackWalker.StackFrame::getClassName).findFirst().orElse("");
      earlierFilter = known;
    }
    return known;
  }

  synchronized void leaves(Set<String> attributes) {
    if (leftAttributes.size() < MAX_LEARNED) {
      leftAttributes = ImmutableSortedSet.copyOf(Sets.union(leftAttributes, attributes));
    }
  }

  /**
   * Tells whether a lookup can repeat a read. It cannot if the read depends on what the servlet
   * sets up, as when an interceptor chooses a brand's messages. It takes two mismatches to decide
   * that, since one may come from an edit.
   */
  boolean canRepeat(PageRead read) {
    return mismatches.getOrDefault(read, 0) < 2;
  }

  /** Records whether a read gave the same result after the servlet as inside it. */
  void repeated(PageRead read, boolean same) {
    if (same) {
      mismatches.remove(read);
    } else if (mismatches.size() < 16 * MAX_LEARNED || mismatches.containsKey(read)) {
      mismatches.merge(read, 1, Integer::sum);
    }
  }
}
