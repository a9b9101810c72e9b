/**
 * Value caches: loading, background refresh and the last good value, on the engine's store.
 * Internal.
 *
 * <p>Start with {@code Values}, which does the work of the public {@code ValueCache}. {@code
 * ValueEntries} makes keys and entries. {@code Loads} runs one load for each key on this node, and
 * {@code LoadLeases} does the same among nodes.
 */
@NullMarked
package dev.dollhouse.internal.value;

import org.jspecify.annotations.NullMarked;
