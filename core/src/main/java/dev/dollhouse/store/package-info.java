/** Entries, and the stores that keep them. Internal. */
@NullMarked
package dev.dollhouse.store;

import org.jspecify.annotations.NullMarked;
