/**
 * What a block's body reads, in a form that can be read again. A render leaves a {@link
 * dev.dollhouse.internal.read.Trace} of its reads. The block keeps those in a {@link
 * dev.dollhouse.internal.read.ReadTree}, and a lookup repeats them to make its key.
 */
@NullMarked
package dev.dollhouse.internal.read;

import org.jspecify.annotations.NullMarked;
