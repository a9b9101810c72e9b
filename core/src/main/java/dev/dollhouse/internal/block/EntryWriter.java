package dev.dollhouse.internal.block;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableSet;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.purge.Tags;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Lifetime;
import dev.dollhouse.internal.store.Segment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns a finished render into an entry, if storing it is safe. On the way the block learns from
 * it, and the block around it inherits from it. The request state must be muted.
 */
final class EntryWriter {
  /** More tags than this are worth searching for repeats. */
  private static final int FEW_TAGS = 16;

  private final BlockRender capture;
  private final Block block;
  private final Engine engine;
  private final RequestState state;
  private final Scope scope;
  private final RenderRecorder reads;

  EntryWriter(BlockRender capture, Block block, RequestState state, Scope scope) {
    this.capture = capture;
    this.block = block;
    this.engine = block.engine;
    this.state = state;
    this.scope = scope;
    this.reads = capture.reads();
  }

  /** Tells whether the render may be stored. */
  boolean store(List<Segment> segments, Policy policy) {
    // Spring Security keeps the address in an authentication's details, even an anonymous one's.
    if (state.readSecurityContext
        && state.value(Input.CLIENT_ADDRESS) instanceof String address
        && segments.stream().anyMatch(segment -> segment.contains(address))) {
      reads.saw(Input.CLIENT_ADDRESS);
    }
    Learned before = block.learned();
    var audit = new Audit(block, state, scope, reads);
    Map<Input, Integer> inputs = audit.inputs(before);
    boolean keyStands = checkKey(audit);
    List<String> tags = tags(policy);
    Lifetime lifetime = lifetime(policy);
    RenderRecorder outer = reads.outer;
    if (outer != null) {
      inputs.forEach((input, flags) -> outer.inherit(scope, input, (flags & Learned.CHANGED) != 0));
      outer.inherit(scope, tags, reads.templates, lifetime, reads.began);
    }
    if (inputs.size() > Learned.MAX_INPUTS && Learned.overflows(inputs.keySet())) {
      return refuse(
          "it reads over "
              + Learned.MAX_INPUTS
              + " inputs, which is the limit. Split it, or name some in ignore=\"…\".");
    }
    Learned after = before.with(inputs);
    Slot slot =
        keyStands && after == reads.inOpeningKey
            ? capture.opened
            : KeyBuilder.of(block, after, state, scope).slot();
    if (slot.isNarrowed()) {
      if (state.requestReads.metNarrowed(block)) {
        block.repeats = true;
      }
      state.requestReads.meetNarrowed(block);
      after =
          after.narrowedBy(
              state.requestReads.narrowing(
                  requireNonNull(state.web()), engine.settings().visitors()));
      slot = KeyBuilder.of(block, after, state, scope).slot();
    }
    explain(slot);
    Key key = slot.key();
    boolean storing = key != null && isStorable(segments, tags, lifetime, policy);
    Entry entry = null;
    if (key != null && storing) {
      var stamp =
          new Stamp(state.position(engine), tags, Math.min(state.began(engine), reads.began));
      entry =
          new Entry(
              block.reader.label,
              key,
              slot.version(),
              List.copyOf(segments),
              inputs.size() == after.inputs.length ? after.asList : List.copyOf(inputs.keySet()),
              reads.hasLinks,
              Map.copyOf(reads.templates),
              stamp,
              lifetime);
    }
    tell(segments, entry, slot, after);
    if (entry != null) {
      capture.write(entry, slot);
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
              : engine.store.getLocal(entry.key(), capture.started);
      observer.rendered(
          new Render(
              block,
              state,
              reads.depth,
              capture.nanos,
              segments,
              entry,
              before,
              capture.checked,
              slot.isNarrowed(),
              () -> Parts.of(block, learned, state, scope)));
    }
  }

  /**
   * The entry is stored under the key as it is now, so that must be the key that was rendered.
   * Tells whether it is still the very one that the block was opened with.
   */
  private boolean checkKey(Audit audit) {
    Learned opening = reads.inOpeningKey;
    if (opening == null) {
      checkDeclaredKey();
      return false;
    } else if (!audit.replaced
        && KeyBuilder.of(block, opening, state, scope)
            .leadsTo(capture.opened.key(), capture.opened.version())) {
      return true;
    }
    // The next render takes prints, which tell what changes and whether the author should hear of
    // it.
    block.keyHasMoved = true;
    reads.refuse(requireNonNullElse(reads.refusal, ""));
    return false;
  }

  private void checkDeclaredKey() {
    Print keyAtStart = capture.keyAtStart;
    Print now = scope.key().isEmpty() ? null : Print.ofKey(engine, state, scope);
    if (keyAtStart == null && now != null) {
      reads.refusal =
          "its key is a lazy value that is not loaded yet. Fetch it first, or name its id in key=\"…\".";
    } else if (!Objects.equals(keyAtStart, now)) {
      reads.refuse("");
    }
  }

  /** Returns the tags, which hold no repeats unless they are few. */
  private List<String> tags(Policy policy) {
    List<String> tags = new ArrayList<>();
    ModelTags models = state.workspace(engine).models(tags);
    collect(models, scope.key());
    collect(models, reads.shown);
    if (capture.checked != null) {
      state.stats().hit();
    } else if (!scope.isPage()) {
      state.stats().missed(block.spec.name(), tags.isEmpty() ? null : tags.get(0));
    }
    collect(models, reads.loaded);
    tags.add(block.tag);
    if (!policy.tags().isEmpty() || !reads.innerTags.isEmpty()) {
      tags.addAll(policy.tags());
      tags.addAll(reads.innerTags);
    }
    return tags.size() <= FEW_TAGS ? tags : ImmutableSet.copyOf(tags).asList();
  }

  private static void collect(ModelTags models, List<? extends @Nullable Object> values) {
    for (int i = 0; i < values.size(); i++) {
      models.collect(values.get(i));
    }
  }

  private Lifetime lifetime(Policy policy) {
    long deadline = reads.deadline;
    if (policy.until() != null
        && !hasPassed(policy.until())
        && policy.until().isBefore(Instant.ofEpochMilli(deadline))) {
      deadline = policy.until().toEpochMilli();
    }
    return Lifetime.of(
        Math.min(capture.started + policy.ttl().toMillis(), reads.freshUntil),
        policy.stale().toMillis(),
        deadline);
  }

  /** An instant that was past when the render began stops this block, but not those around it. */
  private boolean hasPassed(@Nullable Instant until) {
    return until != null && !until.isAfter(Instant.ofEpochMilli(capture.started));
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
      List<Segment> segments, List<String> tags, Lifetime lifetime, Policy policy) {
    String refusal = reads.refusal;
    if (refusal != null) {
      return refuse(refusal);
    } else if (!scope.isPage() && isTooLarge(segments)) {
      return refuse("its output is over 8 MB, which is the limit. Cache its parts instead.");
    } else if (tags.size() > BlockRender.MAX_TAGS) {
      return refuse("it has over 50,000 tags, which is the limit. Show fewer models in one block.");
    } else if (hasLongTag(tags)) {
      return refuse(
          "it has a tag of over 1,000 characters, which is the limit. Use a shorter one.");
    } else if (state.holdsSecret(segments)) {
      reads.refusal = "it holds the session id";
      return false;
    }
    return !hasPassed(policy.until())
        && lifetime.freshUntil() > capture.started
        && engine.environment().isWatching();
  }

  /** A page says why in a header, on every request, and so needs no warning. */
  private boolean refuse(String causeAndFix) {
    reads.refusal = causeAndFix;
    if (!causeAndFix.isEmpty() && !scope.isPage()) {
      block.warn(causeAndFix);
    }
    return false;
  }

  private static boolean hasLongTag(List<String> tags) {
    for (int i = 0; i < tags.size(); i++) {
      if (tags.get(i).length() > Tags.MAX_LENGTH) {
        return true;
      }
    }
    return false;
  }

  private static boolean isTooLarge(List<Segment> segments) {
    long bytes = 0;
    for (int i = 0; i < segments.size(); i++) {
      bytes += segments.get(i).weight();
    }
    // The weight is two bytes a char, and a char takes at most three in UTF-8.
    return bytes > BlockRender.MAX_ENTRY_BYTES * 2L / 3
        && segments.stream()
                .mapToLong(
                    each ->
                        each instanceof Segment.Text text ? text.text().getBytes(UTF_8).length : 0)
                .sum()
            > BlockRender.MAX_ENTRY_BYTES;
  }
}
