package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares what a finished render read and wrote with how things stand now. */
final class Audit {
  private final Block block;
  private final RequestState state;
  private final Scope scope;
  private final RenderRecorder reads;
  private @Nullable RenderRecorder keyReads;

  /** Whether an input that has no print is known not to be what the body read. */
  boolean replaced;

  Audit(Block block, RequestState state, Scope scope, RenderRecorder reads) {
    this.block = block;
    this.state = state;
    this.scope = scope;
    this.reads = reads;
  }

  /** Returns the render's inputs with their flags, and refuses it if it left something changed. */
  Map<Input, Integer> inputs(Learned before) {
    // A render usually reads just what is known, and then needs no map of its own.
    boolean asKnown = before.isPlain;
    int count = block.declared.size();
    for (Track track = reads.tracks.latest; track != null; track = track.previous) {
      if (track.writtenToRequest) {
        checkRestored(track.input, track);
      }
      if (track.fromOutside) {
        track.flags = track.mutable ? flags(track.input, track, before) : 0;
        asKnown &= track.flags == 0 && before.has(track.input);
        count += block.declared.contains(track.input) ? 0 : 1;
      }
    }
    if (asKnown && count == before.inputs.length) {
      return before.flagsByInput;
    }
    Map<Input, Integer> inputs = new HashMap<>();
    block.declared.forEach(input -> inputs.put(input, 0));
    for (Track track = reads.tracks.latest; track != null; track = track.previous) {
      if (track.fromOutside) {
        inputs.put(track.input, track.flags);
      }
    }
    return inputs;
  }

  private void checkRestored(Input input, Track track) {
    Object now = state.value(block.engine, scope, input);
    if (now != track.original) {
      reads.refusal =
          "it sets `" + input.name() + "`, which a hit would not. Set it before the block.";
      if (reads.outer != null) {
        reads.outer.write(
            input.kind() == Kind.VARIABLE ? new Input(Kind.ATTRIBUTE, input.name()) : input,
            track.original,
            now);
      }
    }
  }

  private int flags(Input input, Track track, Learned before) {
    Object value = state.value(block.engine, scope, input);
    if (track.inOpeningKey) {
      // Its content is compared with the rest of that key.
      replaced |= value != track.value || track.changed;
      return 0;
    }
    Print first = track.print;
    boolean changed = track.changed;
    Object keyable = scope.keyable(value);
    Print now =
        first != null && first.isOf(block.engine, state, keyable)
            ? first
            : Print.of(block.engine, state, keyable);
    if (!Objects.equals(first, now) && !track.writtenToRequest) {
      // What was lazy and is loaded now will be lazy again at the next lookup.
      changed |=
          first == null || isChangedByBody(input, value == track.value ? value : null, first, now);
    }
    if (first != null && !changed) {
      return before.flagsOf(input) & Learned.COVERED;
    }
    return (changed ? Learned.CHANGED : 0) | (isCovered(input, track.value) ? Learned.COVERED : 0);
  }

  /**
   * Deals with a value that is no longer what it was when first read.
   *
   * @param value null if the input now holds another object
   */
  private boolean isChangedByBody(
      Input input, @Nullable Object value, Print first, @Nullable Print now) {
    if (value == null || (now != null && now.identity().equals(first.identity()))) {
      // Another thread replaced the value or edited a model, and the output may hold either state.
      reads.refuse("");
      return false;
    }
    if (input.kind() == Kind.SESSION_ATTRIBUTE || first.size() != Print.sizeOf(value)) {
      // Any other change may be a bean that only remembers a result.
      reads.refuse(
          "it changes `" + input.name() + "`, which a hit would not. Change it before the block.");
    }
    return true;
  }

  private boolean isCovered(Input input, @Nullable Object value) {
    if (scope.key().isEmpty()) {
      return false;
    }
    if (keyReads == null) {
      keyReads = new RenderRecorder(block.engine, state, scope, Set.of());
      state.watch(keyReads, scope::readKey);
    }
    return keyReads.tracks.stream()
        .anyMatch(
            read ->
                read.fromOutside
                    && (read.input.equals(input) || (value != null && read.value == value)));
  }
}
