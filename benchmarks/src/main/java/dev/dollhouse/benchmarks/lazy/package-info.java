/** A page whose query is in {@code cache.lazy}, beside one whose controller runs it. */
@NullMarked
package dev.dollhouse.benchmarks.lazy;

import org.jspecify.annotations.NullMarked;
