/** A warm read of a cached value, beside a plain Caffeine cache. */
@NullMarked
package dev.dollhouse.benchmarks.value;

import org.jspecify.annotations.NullMarked;
