package dev.dollhouse;

import org.jspecify.annotations.Nullable;

/**
 * A model: an object that is keyed by its id and version instead of by its content. A hit calls
 * none of the model's getters, and a new version replaces the entry of the old one.
 *
 * <p>Implementing this is a promise that two instances with the same id and version render the same
 * for every visitor. Do not implement it on an object that carries per-user state.
 */
public interface CacheKeyed {
  /** Returns the identity, such as a primary key, or null if the model is not saved yet. */
  @Nullable Object cacheId();

  /** Returns a value that changes on every edit, such as a counter or a precise timestamp. */
  @Nullable Object cacheVersion();
}
