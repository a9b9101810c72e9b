package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.engine.Policy;
import dev.dollhouse.engine.Visit;
import jakarta.el.ValueExpression;
import jakarta.servlet.jsp.PageContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A block's attributes for one meeting, with the names that each expression read. */
final class Attributes {
  private static final List<String> TERMS = List.of("ttl", "stale", "until", "tags");

  final Map<String, @Nullable Object> values = new HashMap<>(8);
  private final Map<String, List<String>> names = new HashMap<>(4);
  private final List<String> pending = new ArrayList<>();

  /** Hears a name that EL resolved for the attribute that is set next. */
  void named(String name) {
    pending.add(name);
  }

  void set(String attribute, @Nullable Object value) {
    values.put(attribute, value);
    if (!pending.isEmpty()) {
      names.put(attribute, List.copyOf(pending));
      pending.clear();
    }
  }

  String text(String attribute) {
    return (String) requireNonNullElse(values.get(attribute), "");
  }

  /** Returns a value, evaluating it now if it is deferred. */
  @Nullable Object evaluate(String attribute, PageContext page, @Nullable Visit visit) {
    Object value = values.get(attribute);
    if (!(value instanceof ValueExpression deferred)) {
      return value;
    }
    if (visit != null) {
      visit.onNamed(this::named);
    }
    try {
      Object result = deferred.getValue(page.getELContext());
      set(attribute, deferred);
      return result;
    } finally {
      if (visit != null) {
        visit.onNamed(null);
      }
    }
  }

  boolean isDeferred(String attribute) {
    return values.get(attribute) instanceof ValueExpression expression
        && !expression.isLiteralText();
  }

  List<String> namesIn(String attribute) {
    return names.getOrDefault(attribute, List.of());
  }

  /**
   * Reads the attributes that say how long an entry lives and what purges it, as the body would.
   */
  Policy policy(Site site, PageContext page, PageUse use) {
    for (String term : TERMS) {
      for (String name : namesIn(term)) {
        use.readWhole(page, name, page.getAttribute(name));
        var unused = page.findAttribute(name);
      }
    }
    List<@Nullable Object> terms = new ArrayList<>();
    TERMS.forEach(term -> terms.add(evaluate(term, page, null)));
    return Site.check(
        site.place(),
        () -> Policy.of(site.engine(), terms.get(0), terms.get(1), terms.get(2), terms.get(3)));
  }
}
