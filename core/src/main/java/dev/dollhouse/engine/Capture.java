package dev.dollhouse.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.engine.Flights.Flight;
import dev.dollhouse.key.Key;
import dev.dollhouse.key.ModelTags;
import dev.dollhouse.purge.Stamp;
import dev.dollhouse.purge.Tags;
import dev.dollhouse.store.Entry;
import dev.dollhouse.store.Input;
import dev.dollhouse.store.Lifetime;
import dev.dollhouse.store.Segment;
import java.time.Instant;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A miss being rendered. The adapter must end it with {@link #finish} or {@link #fail}. */
public final class Capture implements Lookup {
  public static final int MAX_ENTRY_BYTES = 8 << 20;
  public static final int MAX_TAGS = 50_000;

  private final Block block;
  private final Engine engine;
  private final Visit visit;
  private final Scope scope;
  private final long started;
  private final Reads reads;
  private final @Nullable Entry stale;
  private final @Nullable Print keyAtStart;
  private @Nullable Flight flight;

  /** The entry that this render only checks, and that stays in its slot. */
  private @Nullable Entry checked;

  private long beganNanos;
  private long nanos;

  /** Starts a render of what is a hit, which is served if the render throws. */
  static Capture checking(Block block, Visit visit, Scope scope, long now, Entry hit) {
    var capture = new Capture(block, visit, scope, now, null, hit);
    capture.checked = hit;
    return capture;
  }

  Capture(
      Block block,
      Visit visit,
      Scope scope,
      long started,
      @Nullable Flight flight,
      @Nullable Entry stale) {
    this.block = block;
    this.engine = block.engine;
    this.visit = visit;
    this.scope = scope;
    this.started = started;
    this.flight = flight;
    this.stale = stale;
    this.keyAtStart = scope.key().isEmpty() ? null : Print.ofKey(engine, visit, scope);
    this.reads = new Reads(engine, visit, scope, block.spec.ignore());
  }

  void begin() {
    if (Frameworks.SPRING_SECURITY) {
      SpringSecurity.watch();
    }
    reads.takesStandIns &= block.takesStandIns;
    visit.push(reads);
    beganNanos = engine.observers.length == 0 ? 0 : System.nanoTime();
  }

  /** Returns where to report what the body reads. */
  public Reads reads() {
    return reads;
  }

  /**
   * Cuts the body's output into segments. Returns null, at most once, if the body did more with a
   * hole or token than write it: the adapter must then render it again, and it gets the real ones.
   */
  public @Nullable List<Segment> segmentsOf(String text) {
    List<Segment> segments = List.of(new Segment.Text(text));
    if (visit.hasStandIns() && reads.takesStandIns) {
      segments = reads.leakedStandIn ? null : visit.standIns().split(text, reads.issued);
      if (segments == null) {
        block.takesStandIns = false;
        reads.takesStandIns = false;
        reads.effects.clear();
        reads.refuse(
            "it alters, tests or keeps a hole, CSRF token or nonce. Only write it to the page, or move it out of the block.");
        return null;
      }
    }
    return reads.effects.isEmpty()
        ? segments
        : ImmutableList.copyOf(Iterables.concat(segments, reads.effects.values()));
  }

  /** Cuts the output of a body that did not end. It is dropped if a stand-in in it is not whole. */
  public List<Segment> segmentsSoFar(String text) {
    return visit.hasStandIns()
        ? requireNonNullElse(visit.standIns().split(text, new BitSet()), List.of())
        : List.of(new Segment.Text(text));
  }

  /** Tells whether the body has been given a stand-in. */
  public boolean gaveStandIns() {
    return reads.takesStandIns && !reads.issued.isEmpty();
  }

  /**
   * Lets waiting requests go on and hands out real tokens, for a render that will not be stored.
   */
  public void giveUp() {
    reads.refuse("");
    reads.takesStandIns = false;
    end(false);
  }

  /**
   * Stores the output if that is safe, and hands its needs to the block around it.
   *
   * @return null if it is stored, or else why not, which is empty if there is nothing to fix
   */
  @CanIgnoreReturnValue
  public @Nullable String finish(List<Segment> segments, Policy policy) {
    nanos = beganNanos == 0 ? 0 : System.nanoTime() - beganNanos;
    visit.pop(reads);
    visit.mute();
    boolean stored = false;
    try {
      stored = store(segments, policy);
      return stored ? null : requireNonNullElse(reads.refusal, "");
    } catch (RuntimeException | Error e) {
      reads.refuse("");
      throw e;
    } finally {
      visit.unmute();
      end(stored);
    }
  }

  /**
   * Ends a render that threw.
   *
   * @param error null if it was cut short without one
   * @return the stale entry to write instead, or null if the error must go on
   */
  public @Nullable List<Segment> fail(@Nullable Throwable error) {
    visit.pop(reads);
    visit.mute();
    try {
      if (error instanceof Exception
          && stale != null
          && engine.follower.holds(stale.stamp())
          && engine.now() < stale.lifetime().keepUntil()) {
        engine.warnings.once(
            List.of(block.spec.place(), error.getClass()),
            () -> block.spec.place() + " failed to render, so its stale entry is served: " + error);
        return block.serve(stale, block.learned(), visit, scope);
      }
      // A block around this one may catch the error, and must not keep what it made of it.
      reads.refuse("");
      return null;
    } finally {
      visit.unmute();
      end(false);
    }
  }

  private void end(boolean stored) {
    if (block.storing != stored) {
      block.storing = stored;
    }
    if (flight != null) {
      engine.flights.land(flight);
      flight = null;
    }
  }

  private boolean store(List<Segment> segments, Policy policy) {
    // Spring Security keeps the address in an authentication's details, even an anonymous one's.
    if (visit.readSecurityContext
        && visit.value(Input.CLIENT_ADDRESS) instanceof String address
        && segments.stream().anyMatch(segment -> segment.contains(address))) {
      reads.saw(Input.CLIENT_ADDRESS);
    }
    Learned before = block.learned();
    Map<Input, Integer> inputs = new Audit(block, visit, scope, reads).inputs(before);
    checkKey();
    Set<String> tags = tags(policy);
    Lifetime lifetime = lifetime(policy);
    Reads outer = reads.outer;
    if (outer != null) {
      inputs.forEach((input, flags) -> outer.inherit(scope, input, (flags & Learned.CHANGED) != 0));
      outer.inherit(scope, tags, reads.templates, lifetime);
      outer.began = Math.min(outer.began, reads.began);
    }
    if (Learned.overflows(inputs.keySet())) {
      return refuse(
          "it reads over "
              + Learned.MAX_INPUTS
              + " inputs, which is the limit. Split it, or name some in ignore=\"…\".");
    }
    Learned after = before.with(inputs);
    Slot slot = Keying.slot(block, after, visit, scope);
    if (slot.isNarrowed()) {
      if (visit.metNarrowed(block)) {
        block.repeats = true;
      }
      visit.meetNarrowed(block);
      after = after.narrowedBy(visit.narrowing(engine));
      slot = Keying.slot(block, after, visit, scope);
    }
    explain(slot);
    Key key = slot.key();
    boolean storing = key != null && isStorable(segments, tags, lifetime, policy);
    Entry entry = null;
    if (key != null && storing) {
      var stamp =
          new Stamp(visit.position(engine), tags, Math.min(visit.began(engine), reads.began));
      entry =
          new Entry(
              block.shelf.label,
              key,
              slot.version(),
              List.copyOf(segments),
              List.copyOf(inputs.keySet()),
              reads.hasLinks,
              Map.copyOf(reads.templates),
              stamp,
              lifetime);
    }
    tell(segments, entry, slot, after);
    if (entry != null && checked == null) {
      if (slot.isNarrowed()) {
        writeWhenRequestEnds(entry, slot);
      } else {
        write(entry, slot);
      }
    }
    // Only now, or a request that saw the new inputs would find neither an entry nor a flight.
    block.learn(before, after);
    return storing;
  }

  private void tell(List<Segment> segments, @Nullable Entry entry, Slot slot, Learned learned) {
    for (Observer observer : engine.observers) {
      Entry before =
          entry == null || observer != engine.inspector
              ? null
              : engine.store.read(entry.key(), started);
      observer.rendered(
          new Render(
              block,
              visit,
              reads.depth,
              nanos,
              segments,
              entry,
              before,
              checked,
              slot.isNarrowed(),
              () -> Parts.of(block, learned, visit, scope)));
    }
  }

  /** The entry is stored under the key as it is now, so that must be the key that was rendered. */
  private void checkKey() {
    Print now = scope.key().isEmpty() ? null : Print.ofKey(engine, visit, scope);
    if (keyAtStart == null && now != null) {
      reads.refusal =
          "its key is a lazy value that is not loaded yet. Fetch it first, or name its id in key=\"…\".";
    } else if (!Objects.equals(keyAtStart, now)) {
      reads.refuse("");
    }
  }

  private Set<String> tags(Policy policy) {
    Set<String> tags = new LinkedHashSet<>();
    var models = new ModelTags(engine.shapes, tags);
    scope.key().forEach(models::collect);
    reads.shown.forEach(models::collect);
    if (checked != null) {
      visit.hits++;
    } else if (!scope.isPage()) {
      visit.missed(block.spec.name(), tags.isEmpty() ? null : tags.iterator().next());
    }
    reads.loaded.forEach(models::collect);
    tags.add(block.tag);
    tags.addAll(policy.tags());
    tags.addAll(reads.innerTags);
    return tags;
  }

  private Lifetime lifetime(Policy policy) {
    long deadline = reads.deadline;
    if (policy.until() != null
        && !hasPassed(policy.until())
        && policy.until().isBefore(Instant.ofEpochMilli(deadline))) {
      deadline = policy.until().toEpochMilli();
    }
    return Lifetime.of(
        Math.min(started + policy.ttl().toMillis(), reads.freshUntil),
        policy.stale().toMillis(),
        deadline);
  }

  /** An instant that was past when the render began stops this block, but not those around it. */
  private boolean hasPassed(@Nullable Instant until) {
    return until != null && !until.isAfter(Instant.ofEpochMilli(started));
  }

  private void explain(Slot slot) {
    Obstacle obstacle = slot.obstacle();
    if (obstacle != null && scope.isPage()) {
      reads.refusal = slot.isNarrowed() ? reads.refusal : obstacle.causeAndFix();
    } else if (obstacle != null && reads.refusal == null) {
      block.warn(
          Optional.ofNullable(obstacle.input()),
          () -> obstacle.explain(block.spec.place(), slot.isNarrowed()));
    }
  }

  private boolean isStorable(
      List<Segment> segments, Set<String> tags, Lifetime lifetime, Policy policy) {
    String refusal = reads.refusal;
    if (refusal != null) {
      return refuse(refusal);
    } else if (!scope.isPage() && isTooLarge(segments)) {
      return refuse("its output is over 8 MB, which is the limit. Cache its parts instead.");
    } else if (tags.size() > MAX_TAGS) {
      return refuse("it has over 50,000 tags, which is the limit. Show fewer models in one block.");
    } else if (Iterables.any(tags, tag -> tag.length() > Tags.MAX_LENGTH)) {
      return refuse(
          "it has a tag of over 1,000 characters, which is the limit. Use a shorter one.");
    } else if (visit.holdsSecret(segments)) {
      reads.refusal = "it holds the session id";
      return false;
    }
    return !hasPassed(policy.until())
        && lifetime.freshUntil() > started
        && (!Frameworks.SPRING_SECURITY || SpringSecurity.isWatching());
  }

  /** A page says why in a header, on every request, and so needs no warning. */
  private boolean refuse(String causeAndFix) {
    reads.refusal = causeAndFix;
    if (!causeAndFix.isEmpty() && !scope.isPage()) {
      block.warn(causeAndFix);
    }
    return false;
  }

  private static boolean isTooLarge(List<Segment> segments) {
    long bytes = 0;
    for (Segment segment : segments) {
      bytes += segment.weight();
    }
    // The weight is two bytes a char, and a char takes at most three in UTF-8.
    return bytes > MAX_ENTRY_BYTES * 2L / 3
        && segments.stream()
                .mapToLong(
                    each ->
                        each instanceof Segment.Text text ? text.text().getBytes(UTF_8).length : 0)
                .sum()
            > MAX_ENTRY_BYTES;
  }

  /** Only then is it known that the request did not meet the block a second time. */
  private void writeWhenRequestEnds(Entry entry, Slot slot) {
    Flight first = flight;
    flight = null;
    var second = new Flight(entry.key(), visit);
    engine.flights.join(second);
    visit.atEnd(
        () -> {
          if (!block.repeats) {
            write(entry, slot);
          }
          engine.flights.land(second);
          if (first != null) {
            engine.flights.land(first);
          }
        });
  }

  private void write(Entry entry, Slot slot) {
    if (engine.isOn() && visit.isCacheable()) {
      block.shelf.put(entry, slot);
    }
  }
}
