/** The command behind {@code scripts/bench}. */
@NullMarked
package dev.dollhouse.benchmarks;

import org.jspecify.annotations.NullMarked;
