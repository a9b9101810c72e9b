package dev.dollhouse.internal.dev.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.PurgeStatus;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.dev.DevModeTracker;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.store.Entry;
import java.util.List;
import java.util.function.Supplier;

/** Does what the page's forms ask for. */
record Actions(FragmentCache cache, DevModeTracker tracker) {
  Outcome run(String action, String value) {
    try {
      return switch (action) {
        case "tag" -> purgeTags(value.strip());
        case "pattern" ->
            purge(
                () -> cache.invalidateMatching(value),
                "a tag that matches “" + value.strip() + '”');
        case "reset" -> startOver();
        case "audit" -> Outcome.audited("Audited the store.", cache.audit());
        case "delete" -> {
          String deleted = Amounts.count(cache.deleteEntries(value), "key");
          yield Outcome.audited("Deleted " + deleted + " of “" + value + "”.", cache.audit());
        }
        default -> Outcome.failed("“" + action + "” is not an action. Use a form on this page.");
      };
    } catch (IllegalArgumentException | IllegalStateException e) {
      return Outcome.failed(requireNonNullElse(e.getMessage(), e.toString()));
    }
  }

  /** The entries go too, or the report would count their hits and memory but not their keys. */
  private Outcome startOver() {
    cache.clear();
    cache.engine().forgetNear();
    tracker.reset();
    return Outcome.STARTED_OVER;
  }

  /** Commas separate tags, as they do in {@link FragmentCache#invalidate}. */
  private Outcome purgeTags(String text) {
    List<Purge> tags = cache.engine().purgesOf(List.of(text));
    if (tags.isEmpty()) {
      return Outcome.failed("The tag is blank. Give a name such as “catalog” or “product/42”.");
    } else if (text.contains("*")) {
      return Outcome.failed("“" + text + "” looks like a pattern. Purge it by pattern instead.");
    }
    return purge(
        () -> cache.invalidate(text),
        tags.stream().map(Purge::text).collect(joining("” or “", "the tag “", "”")));
  }

  /**
   * Runs a purge, and counts the entries of this node that were valid before it and are not after.
   *
   * @param target completes "entries with"
   */
  private Outcome purge(Supplier<PurgeStatus> purge, String target) {
    Engine engine = cache.engine();
    List<Stamp> valid =
        engine.store().near().live(engine.now()).map(Entry::stamp).filter(this::isValid).toList();
    PurgeStatus status = purge.get();
    long purged = valid.stream().filter(stamp -> !isValid(stamp)).count();
    String message = "Purged " + Amounts.entries(purged) + " with " + target;
    if (!engine.hasSharedStore() && engine.cdn() == null) {
      return Outcome.done(
          purged == 0 ? "Nothing was purged: no valid entry has " + target + '.' : message + '.');
    }
    return Outcome.done(
        (purged == 0 ? "No valid entry on this node has " + target : message + " on this node")
            + (status == PurgeStatus.ACCEPTED
                ? ". The purge also applies to entries that are kept elsewhere."
                : ". Other nodes keep theirs until the store answers."));
  }

  private boolean isValid(Stamp stamp) {
    return cache.engine().replica().holds(stamp, Stamp.LONG_AGO);
  }
}
