/** Dev mode: tracks what blocks do, and draws findings from it. */
@NullMarked
package dev.dollhouse.internal.dev;

import org.jspecify.annotations.NullMarked;
