package dev.dollhouse.internal.read;

import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.read.PublishedReads.Call;
import dev.dollhouse.internal.read.PublishedReads.Choice;
import dev.dollhouse.internal.read.PublishedReads.EntryCall;
import dev.dollhouse.internal.read.PublishedReads.Fact;
import dev.dollhouse.internal.read.PublishedReads.Item;
import dev.dollhouse.internal.read.PublishedReads.Way;
import dev.dollhouse.internal.store.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Collects the items that one render adds to its block's {@link PublishedReads}, so that other
 * nodes can find the render's entry.
 */
public final class Publication {
  /** A render with more steps is not published, since it would push most others out. */
  private static final int MAX_STEPS = 50_000;

  private final PublishedReads known;
  private final List<Way> unwrittenWays = new ArrayList<>(0);
  private final Map<Long, Choice> unwrittenChoices = new HashMap<>();
  private final boolean trusted;
  private final Stamp stamp;
  private final long keepUntil;

  /**
   * When the new items expire. That is after twice the entry's lifetime, so that the next entries
   * need not publish them again.
   */
  private final long until;

  private final Set<String> constants = new HashSet<>();
  private final List<Item> items = new ArrayList<>(0);

  /**
   * Starts an empty publication.
   *
   * @param unwritten what this node has published but the store does not have yet. Another node
   *     must be told how to choose between those ways and this render's too.
   * @param trusted whether the store can be assumed to still have the known items; if not, the
   *     render's items are all published again
   */
  public Publication(
      PublishedReads known, List<Item> unwritten, boolean trusted, Entry entry, long now) {
    this.known = known;
    for (Item item : unwritten) {
      if (item instanceof Way way) {
        unwrittenWays.add(way);
      } else if (item instanceof Choice choice) {
        unwrittenChoices.put(choice.id(), choice);
      }
    }
    this.trusted = trusted;
    this.stamp = entry.stamp();
    this.keepUntil = entry.lifetime().keepUntil();
    this.until = keepUntil + (keepUntil - now);
  }

  /**
   * Returns the items to publish: those that are new, and those whose published copy would expire
   * before the entry.
   */
  public List<Item> items() {
    return items;
  }

  /**
   * Returns the text constants in the new steps. The caller must check them for secrets, since some
   * may come from a visitor.
   */
  public Stream<String> constants() {
    return constants.stream();
  }

  public void addFact(Object fact) {
    if (lacks(fact)) {
      items.add(new Fact(fact, until));
    }
  }

  /**
   * Adds a finished render.
   *
   * @param key its key, marked where the results of its reads start
   * @throws IllegalArgumentException if one of its reads cannot leave this node
   */
  public void addRender(ReadTree tree, Trace trace, KeyBuilder key, Source source) {
    if (trace.size() > MAX_STEPS) {
      return;
    }
    String id = tree.digestOf(trace).toString();
    boolean isNew = lacks(id);
    if (isNew) {
      items.add(new Way(id, stepsOf(trace, source), until));
    }
    var fingerprint = new Fingerprint(trace, key);
    fingerprint.restart(tree.seed);
    List<Way> beside = new ArrayList<>(unwrittenWays);
    if (isNew || known.hasChoices() || !unwrittenChoices.isEmpty()) {
      beside.addAll(known.ways);
    }
    boolean steered = false;
    for (int i = 0; i < trace.size(); i++) {
      int at = i;
      Step step = trace.step(at);
      if (!beside.isEmpty()) {
        if (beside.stream()
            .anyMatch(way -> way.steps().get(at).readHash() != step.readTextHash())) {
          addChoice(fingerprint, at, step.readTextHash());
        }
        beside.removeIf(way -> way.steps().get(at).hash() != step.textHash());
      }
      if (steered && step.kind == Operation.Kind.CODE) {
        addCall(fingerprint.ofCall(at, step), fingerprint.hasHiddenTest());
      }
      steered |= step.steers;
    }
  }

  private List<PublishedStep> stepsOf(Trace trace, Source source) {
    Map<Step, PublishedStep> distinct = new HashMap<>();
    List<PublishedStep> steps = new ArrayList<>();
    for (int i = 0; i < trace.size(); i++) {
      steps.add(distinct.computeIfAbsent(trace.step(i), step -> PublishedStep.of(step, source)));
      if (trace.step(i).operation instanceof Constant constant
          && constant.value() instanceof String text) {
        constants.add(text);
      }
    }
    return steps;
  }

  /**
   * Publishes which read came next at a position, under the hash of the steering values. If an
   * earlier render with the same hash made another read, those values are not enough to decide. The
   * choice is then also published under the hash of the whole key.
   */
  private void addChoice(Fingerprint fingerprint, int position, long readHash) {
    long id = fingerprint.ofSteering(position);
    Item latest = unwrittenChoices.containsKey(id) ? unwrittenChoices.get(id) : known.get(id);
    boolean differs = latest instanceof Choice other && other.readHash() != readHash;
    if (differs) {
      items.add(new Choice(fingerprint.ofKey(position), readHash, until));
    }
    if (differs || lacks(id)) {
      items.add(new Choice(id, readHash, until));
    }
  }

  private void addCall(long id, boolean afterHiddenTest) {
    if (afterHiddenTest) {
      items.add(new EntryCall(id, stamp.position(), stamp.tags(), keepUntil));
    } else if (lacks(id)) {
      items.add(new Call(id, until));
    }
  }

  private boolean lacks(Object id) {
    Item item = known.get(id);
    return !trusted || item == null || item.until() < keepUntil;
  }
}
