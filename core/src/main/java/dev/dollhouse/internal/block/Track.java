package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import org.jspecify.annotations.Nullable;

/** One input's history in one render. */
final class Track {
  final Input input;

  /** The track that was started before this one. */
  final @Nullable Track previous;

  /** Whether the body read a value from outside. */
  boolean fromOutside;

  /** Whether the body may have changed that value. Only then is the value kept. */
  boolean mutable;

  @Nullable Object value;
  @Nullable Print print;

  /** Whether it goes without a print, since the key that the block was opened with holds it. */
  boolean inOpeningKey;

  boolean changed;
  boolean written;
  boolean writtenToRequest;
  boolean removedInVain;
  @Nullable Object original;
  @Nullable Object lastRead = this;

  /** Its {@link Learned} flags, once the render has been audited. */
  int flags;

  Track(Input input, @Nullable Track previous) {
    this.input = input;
    this.previous = previous;
  }
}
