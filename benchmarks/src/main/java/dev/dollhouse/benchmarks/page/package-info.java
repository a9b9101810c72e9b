/** Whole pages over loopback HTTP: hits in a page cache, and requests that cache nothing. */
@NullMarked
package dev.dollhouse.benchmarks.page;

import org.jspecify.annotations.NullMarked;
