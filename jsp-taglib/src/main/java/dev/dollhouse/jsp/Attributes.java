package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.block.Policy;
import jakarta.el.ValueExpression;
import jakarta.servlet.jsp.PageContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of a block's attributes, for one run of its tag. */
@SuppressWarnings("EnumOrdinal") // A map would cost more than the rest of a hit.
final class Attributes {
  private static final Object NULL = new Object();

  private final @Nullable Object[] values = new Object[Attribute.ALL.size()];
  private @Nullable Policy fixedPolicy;

  void set(Attribute attribute, @Nullable Object value) {
    values[attribute.ordinal()] = value == null ? NULL : value;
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
  @Nullable Object evaluate(Attribute attribute, PageContext page) {
    Object value = get(attribute);
    return value instanceof ValueExpression deferred
        ? deferred.getValue(page.getELContext())
        : value;
  }

  boolean isDeferred(Attribute attribute) {
    return get(attribute) instanceof ValueExpression expression && !expression.isLiteralText();
  }

  /**
   * Evaluates {@code ttl}, {@code stale}, {@code until} and {@code tags}. The reads of a deferred
   * value are recorded like the body's own.
   */
  Policy policy(ParsedBlock parsedBlock, PageContext page) {
    if (fixedPolicy != null) {
      return fixedPolicy;
    }
    List<@Nullable Object> terms = new ArrayList<>(Attribute.TERMS.size());
    for (Attribute term : Attribute.TERMS) {
      terms.add(evaluate(term, page));
    }
    Policy policy = parsedBlock.policy(terms);
    fixedPolicy = Attribute.TERMS.stream().anyMatch(this::isDeferred) ? null : policy;
    return policy;
  }

  /**
   * Returns the {@code until} and {@code tags} that the page evaluated before the block began.
   * Their reads were not recorded, so their values go into the key.
   */
  List<@Nullable Object> computedTerms(ParsedBlock parsedBlock) {
    Policy policy =
        parsedBlock.policy(
            Arrays.asList(
                Durations.MAX, null, immediate(Attribute.UNTIL), immediate(Attribute.TAGS)));
    return Arrays.asList(policy.until(), policy.tags());
  }

  private @Nullable Object immediate(Attribute attribute) {
    return get(attribute) instanceof ValueExpression ? null : get(attribute);
  }
}
