package dev.dollhouse.internal.block;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.purge.Tags;
import dev.dollhouse.internal.read.Trace;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Lifetime;
import dev.dollhouse.internal.store.Segment;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a finished render into an entry, if storing it is safe. On the way the block learns its
 * reads, and the block around it inherits them. The request state must be muted.
 */
final class EntryWriter {
  /** More tags than this are worth searching for repeats. */
  private static final int FEW_TAGS = 16;

  private final BlockRender render;
  private final Block block;
  private final Engine engine;
  private final RequestState state;
  private final Scope scope;
  private final RenderRecorder recorder;
  private final ReadKeys keys;

  EntryWriter(BlockRender render) {
    this.render = render;
    this.block = render.block;
    this.engine = block.engine;
    this.state = render.state;
    this.scope = render.scope;
    this.recorder = render.recorder();
    this.keys = recorder.reads().keys();
  }

  /** Returns null if the render is stored, or else why it is not. */
  @Nullable NotCached store(List<Segment> segments, Policy policy) {
    // Spring Security copies the client's address into every authentication, where reading it goes
    // unseen. So if the output shows that address, it goes in the key.
    if (state.readSecurityContext
        && (!scope.repeatsCalls() || keys.hasSeen(Input.PRINCIPAL))
        && state.value(Input.CLIENT_ADDRESS) instanceof String address
        && segments.stream().anyMatch(segment -> segment.contains(address))) {
      recorder.saw(Input.CLIENT_ADDRESS);
    }
    recorder.checkWrites();
    keys.complete(render.key);
    if (Narrowing.VISITOR_ONCE.equals(keys.narrowedBy())) {
      state.requestReads.meetNarrowed(block.narrowing);
    }
    Dependencies dependencies = dependencies(policy);
    RenderRecorder outer = recorder.outer();
    if (outer != null) {
      outer.inherit(block, scope, recorder.reads().trace(), dependencies);
    }
    if (state.reportsBlocksOnward()) {
      state.loads().addEntry(dependencies.asRead());
    }
    NotCached refusal = refusal(segments, dependencies, policy);
    explain(refusal);
    if (refusal != null || render.isAside) {
      notifyObservers(segments, null);
      block.payoff.missed(render, false);
      return requireNonNullElse(refusal, NotCached.NOTHING_TO_FIX);
    }
    return write(segments, dependencies, policy) ? null : NotCached.NOT_ADMITTED;
  }

  /** Makes the entry, and stores it if {@link Admission} agrees. Tells whether it did. */
  private boolean write(List<Segment> segments, Dependencies dependencies, Policy policy) {
    Trace trace = recorder.reads().trace();
    Key digest = block.reads.digestOf(trace);
    render.key.addKey(digest);
    var stamp =
        new Stamp(
            state.position(engine),
            List.copyOf(dependencies.tags()),
            Math.min(state.began(engine), dependencies.began()));
    var lifetime =
        Lifetime.of(dependencies.freshUntil(), policy.stale().toMillis(), dependencies.deadline());
    var entry =
        new Entry(
            block.reader.label,
            render.key.identity(),
            render.key.version(),
            List.copyOf(segments),
            dependencies.hasLinks(),
            dependencies.templates(),
            stamp,
            lifetime,
            block.admission.entries);
    render.entry = entry;
    notifyObservers(segments, entry);
    block.payoff.missed(render, true);
    if (!block.admission.admits(entry, state)) {
      return false;
    }
    render.write(entry, keys.narrowedBy());
    if (!block.hasHoles && Iterables.any(segments, Segment.Hole.class::isInstance)) {
      block.hasHoles = true;
    }
    // The reads are learned last. Otherwise another request could follow them, find neither an
    // entry nor a render to wait for, and render too.
    block.reads.learn(trace, digest, render.key, engine.stillHolds(stamp, lifetime.keepUntil()));
    return true;
  }

  private void notifyObservers(List<Segment> segments, @Nullable Entry entry) {
    for (Observer observer : engine.observers) {
      Entry before =
          entry == null || observer != engine.inspector
              ? null
              : engine.store.getLocal(entry.key(), render.started);
      observer.rendered(
          new Render(
              block,
              state,
              recorder.depth(),
              render.nanos,
              segments,
              entry,
              before,
              render.checked,
              keys.narrowedBy() != null,
              render::parts,
              () -> ReadNames.of(render)));
    }
  }

  private Dependencies dependencies(Policy policy) {
    List<String> tags = recorder.reads().tags().tags(engine.shapes, scope.key());
    if (render.checked != null) {
      state.stats().hit();
    } else if (!scope.reportsMisses()) {
      state.stats().missed(block.spec.name(), tags.isEmpty() ? null : tags.get(0));
    }
    long freshUntil = render.started + policy.ttl().toMillis();
    if (keys.narrowedBy() != null) {
      // A value without a key may show anything that the controller loaded, so the entry gets the
      // tags of all that.
      freshUntil = Math.min(freshUntil, state.loads().addTagsTo(tags));
    }
    tags.add(block.tag);
    tags.addAll(policy.tags());
    Instant until = policy.until();
    boolean ends =
        until != null && !hasPassed(until) && until.isBefore(Instant.ofEpochMilli(Long.MAX_VALUE));
    return recorder.dependencies(
        Dependencies.onData(
            tags.size() <= FEW_TAGS ? tags : ImmutableSet.copyOf(tags),
            freshUntil,
            ends ? requireNonNull(until).toEpochMilli() : Long.MAX_VALUE,
            Long.MAX_VALUE));
  }

  /**
   * Tells whether an {@code until} was already past when the render began. That keeps this block
   * from being stored, but not the blocks around it.
   */
  private boolean hasPassed(@Nullable Instant until) {
    return until != null && !until.isAfter(Instant.ofEpochMilli(render.started));
  }

  private void explain(@Nullable NotCached refusal) {
    NotCached narrowedFor = keys.narrowedFor();
    if (scope.reportsMisses()) {
      return;
    } else if (refusal != null) {
      block.warn(refusal);
    } else if (narrowedFor != null) {
      block.advise(
          FindingKind.OPAQUE_VALUE,
          narrowedFor.cause(),
          "is cached per visitor and URL because " + narrowedFor.cause(),
          narrowedFor.fix());
    }
  }

  private @Nullable NotCached refusal(
      List<Segment> segments, Dependencies dependencies, Policy policy) {
    if (recorder.refusal() != null) {
      return recorder.refusal();
    } else if (isTooLarge(segments)) {
      return new NotCached.OverLimit("its output is over 8 MB", "Cache its parts instead.");
    } else if (dependencies.tags().size() > BlockRender.MAX_TAGS) {
      return new NotCached.OverLimit("it has over 50,000 tags", "Show fewer models in one block.");
    } else if (Iterables.any(dependencies.tags(), tag -> tag.length() > Tags.MAX_LENGTH)) {
      return new NotCached.OverLimit("it has a tag of over 1,000 characters", "Use a shorter one.");
    } else if (state.holdsSecret(segments)) {
      return new NotCached.NothingToFix("it holds the session id");
    }
    boolean alive =
        !hasPassed(policy.until())
            && Math.min(dependencies.freshUntil(), dependencies.deadline()) > render.started;
    return alive && engine.environment().isWatching() ? null : NotCached.NOTHING_TO_FIX;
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
