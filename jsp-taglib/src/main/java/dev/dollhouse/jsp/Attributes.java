package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.engine.Options;
import dev.dollhouse.engine.Policy;
import dev.dollhouse.engine.Visit;
import jakarta.el.ValueExpression;
import jakarta.servlet.jsp.PageContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A block's attributes for one meeting, with the names that each expression read. */
final class Attributes {
  private static final List<String> TERMS = List.of("ttl", "stale", "until", "tags");

  private static final Object NULL = new Object();

  /** The attributes that every meeting asks for come first. */
  private static final List<String> ORDER =
      Stream.concat(Stream.of("ttl", "key", "if"), Options.NAMES.stream()).distinct().toList();

  /** By position in {@link #ORDER}. Maps would cost more than the rest of a hit. */
  private final @Nullable Object[] values = new Object[Options.NAMES.size()];

  private Map<String, List<String>> names = Map.of();
  private @Nullable List<String> pending;

  /** Hears a name that EL resolved for the attribute that is set next. */
  void named(String name) {
    pending = pending == null ? new ArrayList<>(2) : pending;
    pending.add(name);
  }

  /** Drops the names that were heard for some other attribute. */
  void forgetNames() {
    pending = null;
  }

  void set(String attribute, @Nullable Object value) {
    values[position(attribute)] = requireNonNullElse(value, NULL);
    if (pending != null) {
      names = names.isEmpty() ? new HashMap<>(4) : names;
      names.put(attribute, pending);
      pending = null;
    }
  }

  private static int position(String attribute) {
    return ORDER.indexOf(attribute);
  }

  boolean has(String attribute) {
    return values[position(attribute)] != null;
  }

  private @Nullable Object get(String attribute) {
    Object value = values[position(attribute)];
    return value == NULL ? null : value;
  }

  String text(String attribute) {
    return (String) requireNonNullElse(get(attribute), "");
  }

  /** Returns a value, evaluating it now if it is deferred. */
  @Nullable Object evaluate(String attribute, PageContext page, @Nullable Visit visit) {
    Object value = get(attribute);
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
    return get(attribute) instanceof ValueExpression expression && !expression.isLiteralText();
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
    return site.policy(terms);
  }
}
