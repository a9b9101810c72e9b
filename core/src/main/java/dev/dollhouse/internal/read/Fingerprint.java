package dev.dollhouse.internal.read;

import dev.dollhouse.internal.key.KeyBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Hashes the start of a trace, up to a position. A {@link ReadTree} uses such a hash as the key
 * under which it remembers what a render did next.
 *
 * <p>The hashes are the same on every node. They are computed only on demand, since most lookups
 * need none.
 */
final class Fingerprint {
  /**
   * Mixed in so that the hash of a call differs from that of a choice of read at the same position.
   */
  private static final long CALL = 0x5DEECE66DL;

  private final Trace trace;
  private final KeyBuilder key;
  private @Nullable KeyBuilder scratch;
  private int position;
  private long keyed;
  private long steering;
  private boolean hasHiddenTest;

  /** The key must be the one that the trace's results go into, marked where those start. */
  Fingerprint(Trace trace, KeyBuilder key) {
    this.trace = trace;
    this.key = key;
  }

  void restart(long seed) {
    position = -1;
    steering = seed;
    hasHiddenTest = false;
  }

  /** Returns a hash of the steps before a position, and of every value in the key so far. */
  long ofKey(int end) {
    advanceTo(end);
    return keyed;
  }

  /**
   * Returns a hash of the steps before a position, and of their {@linkplain Step#steers steering}
   * values.
   */
  long ofSteering(int end) {
    advanceTo(end);
    return steering;
  }

  /** Like {@link #ofSteering}, and also of the call that is made at the position. */
  long ofCall(int position, Step call) {
    return KeyBuilder.mix(ofSteering(position) ^ CALL, call.readTextHash());
  }

  /** Tells whether the steps so far include a {@link Marker#HIDDEN_TEST}. */
  boolean hasHiddenTest() {
    return hasHiddenTest;
  }

  private void advanceTo(int end) {
    if (position < 0) {
      keyed = key.mixInto(steering + 1);
      position = 0;
    }
    for (; position < end; position++) {
      Step step = trace.step(position);
      long value =
          step.keying == Keying.NONE && !step.steers ? 0 : hashOf(step, trace.result(position));
      keyed = KeyBuilder.mix(KeyBuilder.mix(keyed, step.textHash()), value);
      steering = KeyBuilder.mix(KeyBuilder.mix(steering, step.textHash()), step.steers ? value : 0);
      if (step.operation == Marker.HIDDEN_TEST) {
        hasHiddenTest = true;
        steering = ~keyed;
      }
    }
  }

  private long hashOf(Step step, @Nullable Object result) {
    if (step.keying == Keying.CONSTANT || step.keying == Keying.COLUMN) {
      return KeyBuilder.mix(0, result);
    }
    scratch = scratch != null ? scratch : key.fresh();
    scratch.clear();
    var unused = (step.keying == Keying.NONE ? Keying.CONTENT : step.keying).add(scratch, result);
    scratch.mark();
    return scratch.mixInto(0);
  }
}
