package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.block.Policy;
import dev.dollhouse.internal.block.RequestState;
import jakarta.el.ValueExpression;
import jakarta.servlet.jsp.PageContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A block's attributes for one meeting, with the names that each expression read. */
@SuppressWarnings("EnumOrdinal") // A map would cost more than the rest of a hit.
final class Attributes implements Consumer<String> {
  private static final Object NULL = new Object();

  private final @Nullable Object[] values = new Object[Attribute.ALL.size()];
  private Map<Attribute, List<String>> names = Map.of();
  private @Nullable List<String> pending;
  private @Nullable Policy fixedPolicy;

  /** Hears a name that EL resolved for the attribute that is set next. */
  @Override
  public void accept(String name) {
    pending = pending == null ? new ArrayList<>(2) : pending;
    pending.add(name);
  }

  /** Drops the names that were heard for some other attribute. */
  void forgetNames() {
    pending = null;
  }

  void set(Attribute attribute, @Nullable Object value) {
    values[attribute.ordinal()] = value == null ? NULL : value;
    if (pending != null) {
      names = names.isEmpty() ? new EnumMap<>(Attribute.class) : names;
      names.put(attribute, pending);
      pending = null;
    }
  }

  boolean has(Attribute attribute) {
    return values[attribute.ordinal()] != null;
  }

  private @Nullable Object get(Attribute attribute) {
    Object value = values[attribute.ordinal()];
    return value == NULL ? null : value;
  }

  String text(Attribute attribute) {
    return (String) requireNonNullElse(get(attribute), "");
  }

  /** Returns a value, evaluating it now if it is deferred. */
  @Nullable Object evaluate(Attribute attribute, PageContext page, @Nullable RequestState state) {
    Object value = get(attribute);
    if (!(value instanceof ValueExpression deferred)) {
      return value;
    }
    if (state != null) {
      state.onNamed(this);
    }
    try {
      Object result = deferred.getValue(page.getELContext());
      set(attribute, deferred);
      return result;
    } finally {
      if (state != null) {
        state.onNamed(null);
      }
    }
  }

  boolean isDeferred(Attribute attribute) {
    return get(attribute) instanceof ValueExpression expression && !expression.isLiteralText();
  }

  /** Returns the names that each attribute has read so far. */
  Map<Attribute, List<String>> names() {
    return names;
  }

  List<String> namesIn(Attribute attribute) {
    return names.getOrDefault(attribute, List.of());
  }

  /**
   * Reads the attributes that say how long an entry lives and what purges it, as the body would.
   */
  Policy policy(ParsedBlock site, PageContext page, BlockContext use) {
    if (fixedPolicy != null) {
      return fixedPolicy;
    }
    boolean fixed = true;
    List<@Nullable Object> terms = new ArrayList<>(Attribute.TERMS.size());
    for (Attribute term : Attribute.TERMS) {
      for (String name : namesIn(term)) {
        use.watch().readWhole(page, name, page.getAttribute(name));
        var unused = page.findAttribute(name);
      }
      fixed &= namesIn(term).isEmpty() && !isDeferred(term);
      terms.add(evaluate(term, page, null));
    }
    Policy policy = site.policy(terms);
    fixedPolicy = fixed ? policy : null;
    return policy;
  }
}
