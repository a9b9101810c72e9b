/** The purge log, and each node's copy of it. Internal. */
@NullMarked
package dev.dollhouse.internal.purge;

import org.jspecify.annotations.NullMarked;
