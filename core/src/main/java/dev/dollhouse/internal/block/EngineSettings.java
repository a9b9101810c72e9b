package dev.dollhouse.internal.block;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.cdn.CdnSettings;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.ModelType;
import dev.dollhouse.internal.store.MemoryLimit;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an engine is built from, already checked.
 *
 * @param release sets this build's blocks apart from every other application's and build's
 * @param purgeAgainAfter zero for never
 * @param parts what {@code vary} may name, by lower-case name
 * @param partsForAll the names of the parts that are in every key
 * @param tokenAttributes the request attributes that become value slots
 * @param ignore the names that every block ignores
 * @param cdn null for none
 */
public record EngineSettings(
    boolean enabled,
    InstantSource clock,
    String namespace,
    String release,
    Duration purgeAgainAfter,
    List<ModelType<?>> models,
    Map<String, Function<RequestState, @Nullable Object>> parts,
    List<String> partsForAll,
    Set<String> tokenAttributes,
    List<PageSpec> pages,
    VisitorSettings visitors,
    MemoryLimit memory,
    Set<String> ignore,
    @Nullable CdnSettings cdn) {
  /**
   * Returns what the pages for a CDN depend on besides data, or an empty text if there are none.
   */
  String cdnRelease() {
    List<String> rules =
        pages.stream()
            .filter(PageSpec::usesCdn)
            .map(rule -> rule.pattern() + ' ' + rule.policy().ttl() + ' ' + rule.policy().tags())
            .toList();
    return !enabled || rules.isEmpty()
        ? ""
        : Key.digestOf(Iterables.concat(List.of(release), rules)).toString();
  }
}
