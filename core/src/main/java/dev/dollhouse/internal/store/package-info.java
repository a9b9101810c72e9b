/** Entries, and the stores that keep them. Internal. */
@NullMarked
package dev.dollhouse.internal.store;

import org.jspecify.annotations.NullMarked;
