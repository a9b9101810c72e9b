/** How a way of caching the catalogue page is checked and timed, in any view technology. */
@NullMarked
package dev.dollhouse.benchmarks.contest;

import org.jspecify.annotations.NullMarked;
