package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IExpressionContext;

/**
 * The options that say how long an entry lives and what purges it. They are read only on a miss.
 */
final class PolicyAttributes {
  private final Engine engine;
  private final Place place;
  private final OptionValue ttl;
  private final @Nullable OptionValue stale;
  private final @Nullable OptionValue until;
  private final List<OptionValue> tags;
  private final @Nullable Policy fixed;

  /** Checks the fixed values now, so that a mistake shows even where nothing is cached. */
  PolicyAttributes(
      Map<String, String> options, Engine engine, Place place, IExpressionContext context) {
    this.engine = engine;
    this.place = place;
    this.ttl = OptionValue.of(requireNonNull(options.get("ttl")), context);
    this.stale =
        options.containsKey("stale") ? OptionValue.of(options.get("stale"), context) : null;
    this.until =
        options.containsKey("until") ? OptionValue.of(options.get("until"), context) : null;
    this.tags = OptionValue.list(options.getOrDefault("tags", ""), context);
    Policy literals =
        Policy.of(
            engine,
            requireNonNullElse(text(ttl), Durations.MAX),
            text(stale),
            text(until),
            tags.stream().map(PolicyAttributes::text).toList());
    boolean computed =
        Stream.concat(Stream.of(ttl, stale, until), tags.stream())
            .anyMatch(value -> value != null && text(value) == null);
    this.fixed = computed ? null : literals;
  }

  private static @Nullable String text(@Nullable OptionValue value) {
    return value instanceof OptionValue.Text literal ? literal.text() : null;
  }

  Policy evaluate(IExpressionContext context) {
    if (fixed != null) {
      return fixed;
    }
    Object ttlValue = ttl.evaluate(context);
    Object staleValue = stale == null ? null : stale.evaluate(context);
    Object untilValue = until == null ? null : until.evaluate(context);
    List<@Nullable Object> tagValues = new ArrayList<>();
    tags.forEach(tag -> tagValues.add(tag.evaluate(context)));
    return place.check(() -> Policy.of(engine, ttlValue, staleValue, untilValue, tagValues));
  }
}
