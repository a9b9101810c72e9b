package dev.dollhouse.report;

import dev.dollhouse.engine.BlockSpec;
import dev.dollhouse.store.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one block has done. Guarded by the {@link Tracker}'s lock. */
final class History {
  private static final int MAX_PARTS = 100;

  final BlockSpec spec;
  final Map<String, PartHistory> parts = new LinkedHashMap<>();
  final Keys keys;
  final Distinct visitors;
  final Timings lookups = new Timings();
  final Timings renders = new Timings();

  /** The findings that one event proves, by subject. */
  final Map<Object, Finding> proven = new LinkedHashMap<>();

  long requests;
  long hits;
  long misses;
  long ttlMillis;
  boolean narrowed;

  /** Whether its template has been reloaded with other source in this place. */
  boolean superseded;

  /** Requests that stored a new entry with no block around it. */
  int storing;

  /** Those of them that came for a user and models that the block had stored an entry for. */
  int storingAgain;

  private final Room room;
  private final Distinct subjects;
  private final Distinct visits;
  private long lastRequest;
  private long lastStoring;
  private long lastMet;

  /**
   * What this request has added to the two sets, which its later items must not take as seen
   * before.
   */
  private final Set<Long> added = new HashSet<>();

  History(BlockSpec spec, Room room) {
    this.spec = spec;
    this.room = room;
    this.keys = new Keys(room);
    this.visitors = new Distinct(room);
    this.subjects = new Distinct(room);
    this.visits = new Distinct(room);
  }

  void meet(Trace trace, long now) {
    superseded = false;
    lastMet = now;
    if (trace.number != lastRequest) {
      lastRequest = trace.number;
      keys.mark(requests++, now);
      added.clear();
    }
  }

  /** Records a stored render, and returns the parts that had a new value. */
  List<Sample> store(
      long key, Keys.Stored stored, Trace trace, boolean outermost, boolean replaced) {
    long subject = trace.user;
    for (Sample sample : stored.parts().values()) {
      subject = sample.nature() == Nature.POPULATION ? 31 * subject + sample.hash() : subject;
    }
    boolean knownSubject = isKnown(subjects, subject);
    boolean knownUrl = isKnown(visits, 31 * subject + trace.address) && !trace.url.isEmpty();
    List<Sample> fresh = new ArrayList<>();
    for (Sample sample : stored.parts().values()) {
      if ((parts.size() < MAX_PARTS || parts.containsKey(sample.name()))
          && parts
              .computeIfAbsent(sample.name(), name -> new PartHistory(sample, room))
              .add(sample, trace.number, knownSubject, knownUrl)) {
        fresh.add(sample);
      }
    }
    if (!replaced && trace.number != lastStoring && (outermost || knownSubject)) {
      lastStoring = trace.number;
      storing++;
      storingAgain += knownSubject && (!spec.loop() || knownUrl) ? 1 : 0;
    }
    keys.put(key, stored);
    return fresh;
  }

  private boolean isKnown(Distinct seen, long hash) {
    if (seen.add(hash) && added.size() < 10_000) {
      added.add(hash);
    }
    return !added.contains(hash);
  }

  Finding finding(Kind kind, String evidence, String fix) {
    return new Finding(kind.id(), spec.place(), spec.name(), evidence, fix);
  }

  BlockReport report(long now) {
    return new BlockReport(
        spec.name(),
        spec.place(),
        hits,
        misses,
        (double) hits / (double) Math.max(1, hits + misses),
        (double) (hits * Math.max(0, renders.median() - lookups.median())) / 1e6,
        keys.count(),
        parts.values().stream().filter(History::isWorthShowing).map(PartHistory::report).toList(),
        keys.growth(requests),
        ttlMillis,
        keys.bytes(now),
        keys.projectedBytes(ttlMillis, lastMet, now));
  }

  private static boolean isWorthShowing(PartHistory part) {
    Input input = part.latest.input();
    return part.values.count() > 1
        || (part.wasPresent && (input == null || input.kind() != Input.Kind.VIEW));
  }
}
