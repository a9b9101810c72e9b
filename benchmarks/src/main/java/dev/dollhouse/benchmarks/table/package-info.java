/** Rows that compare two measurements, and how they are run and reported. */
@NullMarked
package dev.dollhouse.benchmarks.table;

import org.jspecify.annotations.NullMarked;
