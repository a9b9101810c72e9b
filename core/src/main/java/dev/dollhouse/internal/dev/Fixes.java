package dev.dollhouse.internal.dev;

import com.google.common.collect.Iterables;
import dev.dollhouse.internal.block.Cause;
import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.store.Input;
import java.util.Collection;
import java.util.List;

/**
 * Words the fixes for one block's findings.
 *
 * <p>Following a fix must never give a wrong hit. A hole, an {@code if} and another part in {@code
 * key} are always safe. Taking a part out of the key is safe only if a hit repeats every read, and
 * {@code vary="user"} makes hits skip calls on beans. So a fix of those two kinds states its
 * condition, or is not given at all if the block's history speaks against it.
 */
record Fixes(BlockHistory history) {
  static final String WRONG_HIT =
      "The block shows something that a hit does not read again: the clock, what ignore names, a call that"
          + " vary=\"user\" skips, or what lies behind a model's version or an association that was not loaded."
          + " Put what it depends on in key, move it into a cache:hole, or purge when it changes.";
  static final String UNBATCHED =
      "Put cache:ttl on the element that has th:each, or use cache:each, to read all its entries in one.";
  static final String KEY_PRODUCT =
      "Move what depends on one of them into a cache:hole, or split the block so that no part depends on both.";
  static final String NEVER_REUSED =
      "Move what keeps changing into a cache:hole, lengthen the ttl if the content may be that old, or stop caching the block.";
  static final String NOT_WORTH_IT =
      "Stop caching it. Or, if a model that it shows renders the same for everyone until its version changes, make that model CacheKeyed.";

  private static final String CACHE_COMMON_VALUES =
      " Or cache only the common values with if=\"…\".";
  private static final int MAX_NAMED = 5;

  String unboundedKey(PartHistory part) {
    PartSample sample = part.latest;
    if (history.spec.isPage()) {
      return forPage(List.of(part), "stop the page from reading it");
    } else if (history.isInEveryKey(sample)) {
      return "It is in every key, by partForAll. Remove that part only if no output depends on it. If it is a tenant, accept this finding.";
    } else if (sample.isThreadLocal()) {
      return history.entries.outputDependsOn(sample.source())
          ? "The output depends on it, so move what shows it into a cache:hole, or stop caching the block."
          : "If nothing that is cached depends on it, as with a request id, list it in dollhouse.shared-thread-locals.";
    } else if (part.cardinality == Cardinality.IDS) {
      return "Replace this block with a cached loop over the models, which has an entry for each.";
    }
    String fix =
        sample.role() == Render.Role.DECLARED
            ? takeOut(List.of(sample.source())) + ", and move whatever shows it into a cache:hole."
            : "Move what shows it into a cache:hole.";
    return switch (part.cardinality) {
      case SESSION, RANDOM -> fix;
      case TIME ->
          fix + " Or, if the time may be as old as the ttl, read the clock inside the block.";
      default -> fix + CACHE_COMMON_VALUES;
    };
  }

  /** Takes the sources that have made no difference to the output. */
  String sameContent(List<String> sources) {
    List<PartHistory> parts =
        history.parts.values().stream()
            .filter(part -> sources.contains(part.latest.source()))
            .toList();
    if (history.spec.isPage()) {
      return forPage(parts, "redirect to one address");
    }
    return parts.stream().allMatch(part -> part.latest.role() == Render.Role.DECLARED)
        ? takeOut(sources) + '.'
        : "Work out before the block what the output depends on, and read only that in it.";
  }

  /** Takes the input that the block reads, and the part of {@code vary} that would declare it. */
  String undeclaredInput(Input read, Input declaration) {
    String hole = "Move what reads it into a cache:hole.";
    if (Cardinality.isEndless(read) || Cardinality.isEndless(declaration)) {
      return hole;
    } else if (declaration.equals(Input.USER) && !history.serviceCalls.isEmpty()) {
      return hole
          + " Or, if an entry for each user is meant, name the user in key=\"…\". Varying by user would make hits skip "
          + quote(history.serviceCalls)
          + '.';
    }
    return "Add vary=\""
        + declaration.label()
        + "\" if that is meant, or move what reads it into a cache:hole.";
  }

  /** Returns the start of a sentence that says to take parts out of the key. */
  private String takeOut(List<String> sources) {
    // A model that key names stays in the key if the body reads it.
    List<String> skipped =
        history.skippedReads.stream()
            .filter(name -> !sources.contains(name) || history.spec.ignore().contains(name))
            .toList();
    if (skipped.isEmpty()) {
      return "Take " + quote(sources) + " out of key and vary";
    }
    return "If nothing in "
        + (skipped.contains("*") ? "the block" : quote(skipped))
        + " depends on "
        + quote(sources)
        + (sources.size() == 1 ? ", take it" : ", take them")
        + " out of key and vary";
  }

  /**
   * Names the settings that leave parts out of a page's key.
   *
   * @param otherwise what to do about a part, such as the query, that has no such setting
   */
  private String forPage(List<PartHistory> parts, String otherwise) {
    List<Cause> causes =
        parts.stream()
            .map(part -> Cause.inKey(part.name(), part.latest.input()))
            .filter(cause -> !cause.setting().isEmpty())
            .toList();
    if (causes.isEmpty()) {
      return "List the parameters that the page rule allows, or " + otherwise + '.';
    }
    // A header such as the referer is new on every request, so any change of output coincides with
    // it.
    return parts.stream()
            .anyMatch(
                part ->
                    part.cardinality != Cardinality.CLIENT
                        && history.entries.outputDependsOn(part.latest.source()))
        ? "The page depends on it. " + Cause.REMOVE_RULE
        : Cause.fixFor(causes);
  }

  static String quote(Collection<String> names) {
    return '`'
        + String.join("`, `", Iterables.limit(names, MAX_NAMED))
        + '`'
        + (names.size() > MAX_NAMED ? " and " + (names.size() - MAX_NAMED) + " more" : "");
  }
}
