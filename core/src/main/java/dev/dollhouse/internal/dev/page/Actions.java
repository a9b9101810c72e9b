package dev.dollhouse.internal.dev.page;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.PurgeStatus;
import dev.dollhouse.internal.dev.DevModeTracker;

/** Does what the page's forms ask for. */
record Actions(FragmentCache cache, DevModeTracker tracker) {
  Outcome run(String action, String value) {
    try {
      return switch (action) {
        case "tag" -> purgeTag(value.strip());
        case "pattern" ->
            purged(cache.invalidateMatching(value), "a tag that matches", value.strip());
        case "reset" -> {
          // Entries that outlived their history would be hits with no keys.
          cache.clear();
          tracker.reset();
          yield Outcome.done("Started over. The report is empty and every entry is purged.");
        }
        case "audit" -> new Outcome("", false, cache.audit());
        case "delete" -> {
          String deleted = Amounts.count(cache.deleteEntries(value), "key");
          yield new Outcome("Deleted " + deleted + " of “" + value + "”.", false, cache.audit());
        }
        default -> Outcome.failed("“" + action + "” is not an action. Use a form on this page.");
      };
    } catch (IllegalArgumentException | IllegalStateException e) {
      return Outcome.failed(requireNonNullElse(e.getMessage(), e.toString()));
    }
  }

  private Outcome purgeTag(String tag) {
    if (tag.isEmpty()) {
      return Outcome.failed("The tag is blank. Give a name such as “catalog” or “product/42”.");
    } else if (tag.contains("*")) {
      return Outcome.failed("“" + tag + "” looks like a pattern. Purge it by pattern instead.");
    }
    return purged(cache.invalidate(tag), "the tag", tag);
  }

  private static Outcome purged(PurgeStatus status, String how, String value) {
    String message = "Purged the entries with " + how + " “" + value + "”.";
    return Outcome.done(
        status == PurgeStatus.ACCEPTED
            ? message
            : message + " Other nodes still have them, until the store answers.");
  }
}
