/** Turns values into keys, and models into tags. Internal. */
@NullMarked
package dev.dollhouse.internal.key;

import org.jspecify.annotations.NullMarked;
