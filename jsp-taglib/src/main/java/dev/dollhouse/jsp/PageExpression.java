package dev.dollhouse.jsp;

import java.util.Map;
import java.util.Set;
import org.apache.el.lang.ExpressionBuilder;
import org.apache.el.parser.Node;
import org.jspecify.annotations.Nullable;

/** All the occurrences of one expression's text in a compiled page. Thread-safe. */
final class PageExpression {
  final String text;

  /** Whether it is evaluated as soon as the page comes to it. */
  final boolean isImmediate;

  private final Class<?> page;

  /** The use of each occurrence, by its line in the generated Java. */
  private final Map<Integer, ValueUse> uses;

  /** The use that all occurrences share, or null if they differ. */
  private final @Nullable ValueUse onlyUse;

  private volatile @Nullable Node syntax;

  PageExpression(String text, Class<?> page, Map<Integer, ValueUse> uses) {
    this.text = text;
    this.isImmediate = text.contains("${") && !isDeferred(text);
    this.page = page;
    this.uses = uses;
    Set<ValueUse> distinct = Set.copyOf(uses.values());
    this.onlyUse = distinct.size() == 1 ? distinct.iterator().next() : null;
  }

  static boolean isDeferred(String text) {
    // Every expression of every page comes through here, and one char is quicker to search for.
    return text.indexOf('#') >= 0 && text.contains("#{");
  }

  Node syntax() {
    Node parsed = syntax;
    if (parsed == null) {
      parsed = ExpressionBuilder.createNode(text);
      syntax = parsed;
    }
    return parsed;
  }

  /** Returns its use at the place where the page is about to evaluate it. */
  ValueUse useHere() {
    if (onlyUse != null) {
      return onlyUse;
    }
    StackWalker.StackFrame caller = Callers.page();
    return caller == null || caller.getDeclaringClass().getNestHost() != page
        ? ValueUse.Simple.ANY
        : uses.getOrDefault(caller.getLineNumber(), ValueUse.Simple.ANY);
  }
}
