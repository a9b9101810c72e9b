/**
 * Key, look up, render, store: written once, for every adapter. Internal.
 *
 * <p>An adapter turns each place that caches into a {@link dev.dollhouse.internal.block.Block}, and
 * gives a {@link dev.dollhouse.internal.block.BlockRunner} a {@link
 * dev.dollhouse.internal.block.Scope} that can read its variables. A miss gives a {@link
 * dev.dollhouse.internal.block.BlockRender}, to which the adapter reports what the body reads.
 */
@NullMarked
package dev.dollhouse.internal.block;

import org.jspecify.annotations.NullMarked;
