package dev.dollhouse.internal.purge;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.LongPredicate;
import java.util.function.ToLongFunction;

/**
 * The scheduled purges that this node knows.
 *
 * <p>Every node keeps all of them, and fires each by its own clock. Purging twice is harmless, so
 * no leader is needed. To {@linkplain #sync sync}, a node adopts whatever is new in the store, and
 * writes back whatever the store lacks. A purge that has fired or was cancelled is kept in that
 * state for a while, so that no node writes it back as pending.
 */
public final class Schedule {
  private static final int MAX_SCHEDULED = 10_000;
  private static final int MAX_PURGES = 1000;

  private final boolean shared;
  private final Map<UUID, ScheduleEntry> entries = new HashMap<>();

  /**
   * The purges that this node has yet to fire, even if a node with a faster clock has fired them.
   */
  private final NavigableSet<ScheduleEntry> waiting =
      new TreeSet<>(Comparator.comparingLong(ScheduleEntry::at).thenComparing(ScheduleEntry::id));

  /** The purges that have fired here but are not in the shared log yet, each with its ticket. */
  private final Map<ScheduleEntry, Long> firing = new HashMap<>();

  private ScheduleStore.Listing stored = new ScheduleStore.Listing(0, Set.of());
  private volatile long next = Long.MAX_VALUE;
  private volatile boolean changed;

  Schedule(boolean shared) {
    this.shared = shared;
  }

  /**
   * Schedules purges. If the same purges are scheduled for that time already, returns that entry.
   */
  synchronized ScheduleEntry add(long at, List<Purge> purges) {
    checkArgument(
        purges.size() <= MAX_PURGES,
        "A scheduled purge names %s models or tags, and the limit is 1,000. Name their class, or a tag that they share.",
        purges.size());
    var first =
        new ScheduleEntry(
            new UUID(Long.MIN_VALUE, Long.MIN_VALUE), at, ScheduleEntry.State.SET, purges);
    for (ScheduleEntry scheduled : waiting.tailSet(first)) {
      if (scheduled.at() > at) {
        break;
      } else if (scheduled.purges().equals(purges)) {
        return scheduled;
      }
    }
    checkState(
        waiting.size() < MAX_SCHEDULED,
        "10,000 purges are scheduled, which is the limit. Cancel some, or give the blocks until=\"…\" instead.");
    var scheduled = new ScheduleEntry(UUID.randomUUID(), at, ScheduleEntry.State.SET, purges);
    waiting.add(scheduled);
    record(scheduled);
    return scheduled;
  }

  synchronized void cancel(ScheduleEntry scheduled) {
    if (waiting.remove(scheduled)) {
      record(scheduled.in(ScheduleEntry.State.CANCELLED));
    }
  }

  private void record(ScheduleEntry scheduled) {
    if (shared) {
      merge(scheduled);
      changed = true;
    }
    findNext();
  }

  private void merge(ScheduleEntry scheduled) {
    entries.merge(
        scheduled.id(),
        scheduled,
        BinaryOperator.maxBy(Comparator.comparing(ScheduleEntry::state)));
  }

  private void findNext() {
    next = waiting.isEmpty() ? Long.MAX_VALUE : waiting.first().at();
  }

  /** Returns the scheduled purges that have yet to fire, the soonest first. */
  public synchronized List<ScheduleEntry> list() {
    return List.copyOf(waiting);
  }

  /** Tells whether nothing about a scheduled purge still has to be written to the store. */
  public synchronized boolean isStored(ScheduleEntry scheduled) {
    ScheduleEntry known = entries.get(scheduled.id());
    return known == null
        || known.state() == ScheduleEntry.State.FIRED
        || stored.entries().contains(known);
  }

  synchronized boolean isAllStored() {
    return entries.values().stream().allMatch(this::isStored);
  }

  /** Returns when the next one is due, in milliseconds since the epoch. */
  long next() {
    return next;
  }

  boolean hasChanged() {
    return changed;
  }

  /**
   * Passes the due purges to a function that applies them and returns their ticket. {@link #next}
   * advances only afterwards, so no request can find nothing due before they are applied.
   */
  synchronized void fire(long now, ToLongFunction<List<Purge>> purge) {
    while (!waiting.isEmpty() && waiting.first().at() <= now) {
      ScheduleEntry scheduled = waiting.first();
      long ticket = purge.applyAsLong(scheduled.purges());
      if (shared) {
        firing.put(scheduled, ticket);
      }
      waiting.remove(scheduled);
    }
    findNext();
  }

  /** Exchanges scheduled purges with the store, in both directions. Throws if the store fails. */
  void sync(ScheduleStore scheduleStore, long now, LongPredicate hasReached) {
    Set<ScheduleEntry> wanted;
    ScheduleStore.Listing known;
    synchronized (this) {
      changed = false;
      for (ScheduleEntry scheduled :
          List.copyOf(Maps.filterValues(firing, hasReached::test).keySet())) {
        firing.remove(scheduled);
        merge(scheduled.in(ScheduleEntry.State.FIRED));
      }
      entries.values().removeIf(scheduled -> scheduled.expiresAt() <= now);
      wanted = Set.copyOf(entries.values());
      known = stored;
    }
    ScheduleStore.Listing listing =
        scheduleStore.revise(
            known.version(),
            Sets.difference(wanted, known.entries()),
            Sets.difference(known.entries(), wanted),
            now);
    if (listing != null) {
      adopt(listing, now);
    }
  }

  private synchronized void adopt(ScheduleStore.Listing listing, long now) {
    stored = listing;
    Set<UUID> before = Set.copyOf(entries.keySet());
    listing.entries().forEach(this::merge);
    for (ScheduleEntry scheduled : entries.values()) {
      if (scheduled.state() == ScheduleEntry.State.CANCELLED) {
        waiting.remove(scheduled);
      } else if (!before.contains(scheduled.id())
          && (scheduled.state() == ScheduleEntry.State.SET || scheduled.at() > now)) {
        waiting.add(scheduled);
      }
    }
    findNext();
    changed |= !listing.entries().containsAll(entries.values());
  }
}
