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
 * Pages that probably do the same: those under one rule whose paths differ only in numbers. It
 * holds what their renders have taught this node. Thread-safe.
 */
final class Route {
  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
  private static final int MAX_LEARNED = 64;

  final Id id;
  final Block block;

  /** How often in a row a read has come out differently outside the servlet. */
  private final Map<PageRead, Integer> mismatches = new ConcurrentHashMap<>();

  private volatile Set<String> leftAttributes = Set.of();
  private volatile @Nullable String filterAhead;

  /** Names a route. */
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

  /**
   * Returns, in order, the request attributes that its pages set and a filter then writes into
   * them.
   */
  Set<String> leftAttributes() {
    return leftAttributes;
  }

  /**
   * Returns the class of an application's filter that runs before Dollhouse's first, or an empty
   * text. Call it within one of the route's requests.
   */
  String filterAhead() {
    String known = filterAhead;
    if (known == null) {
      known =
          Callers.filtersAhead().map(StackWalker.StackFrame::getClassName).findFirst().orElse("");
      filterAhead = known;
    }
    return known;
  }

  synchronized void leaves(Set<String> attributes) {
    if (leftAttributes.size() < MAX_LEARNED) {
      leftAttributes = ImmutableSortedSet.copyOf(Sets.union(leftAttributes, attributes));
    }
  }

  /**
   * Tells whether a lookup can make a read. It cannot if that depends on what the servlet sets up,
   * as messages do that an interceptor chooses a brand for. One mismatch may be an edit.
   */
  boolean canRepeat(PageRead read) {
    return mismatches.getOrDefault(read, 0) < 2;
  }

  /** Takes whether a read gave the same after the servlet as within it. */
  void repeated(PageRead read, boolean same) {
    if (same) {
      mismatches.remove(read);
    } else if (mismatches.size() < 16 * MAX_LEARNED || mismatches.containsKey(read)) {
      mismatches.merge(read, 1, Integer::sum);
    }
  }
}
