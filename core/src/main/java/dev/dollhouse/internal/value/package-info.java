/**
 * Cached values: loads, background refresh and the last good value, on the engine's store.
 * Internal.
 */
@NullMarked
package dev.dollhouse.internal.value;

import org.jspecify.annotations.NullMarked;
