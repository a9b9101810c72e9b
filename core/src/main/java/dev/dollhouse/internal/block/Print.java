package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyWriter;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value's key at one moment, to tell later whether the value has changed. */
record Print(Key identity, Key version, int size) {
  /** Returns null for an opaque value. */
  static @Nullable Print of(Engine engine, RequestState state, @Nullable Object value) {
    KeyWriter writer = state.workspace(engine).printer();
    return writer.value(value)
        ? new Print(writer.identity(), writer.version(), sizeOf(value))
        : null;
  }

  /** Tells whether a value still has this print. */
  boolean isOf(Engine engine, RequestState state, @Nullable Object value) {
    KeyWriter writer = state.workspace(engine).printer();
    return writer.value(value) && writer.holds(identity, version);
  }

  /** Returns null if the value of a block's {@code key} is opaque. */
  static @Nullable Print ofKey(Engine engine, RequestState state, Scope scope) {
    KeyWriter writer = state.workspace(engine).printer();
    return writer.namedValue(scope.key())
        ? new Print(writer.identity(), writer.version(), 0)
        : null;
  }

  /** Returns the size of a collection or map, and zero for anything else. */
  static int sizeOf(@Nullable Object value) {
    return value instanceof Collection<?> items
        ? items.size()
        : value instanceof Map<?, ?> map ? map.size() : 0;
  }
}
