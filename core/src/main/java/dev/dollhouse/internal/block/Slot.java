package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.Key;
import org.jspecify.annotations.Nullable;

/**
 * Where one use of a block is kept.
 *
 * @param key null if it cannot be cached
 * @param obstacle why it is narrowed or cannot be cached
 */
record Slot(@Nullable Key key, Key version, @Nullable Obstacle obstacle) {
  boolean isNarrowed() {
    return key != null && obstacle != null;
  }
}
