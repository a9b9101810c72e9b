/** Statements through the SQL watch, beside the same on the bare pool. */
@NullMarked
package dev.dollhouse.benchmarks.sql;

import org.jspecify.annotations.NullMarked;
