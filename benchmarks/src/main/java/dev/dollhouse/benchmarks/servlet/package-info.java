/** Just enough of a servlet container to run filters and templates in memory. */
@NullMarked
package dev.dollhouse.benchmarks.servlet;

import org.jspecify.annotations.NullMarked;
