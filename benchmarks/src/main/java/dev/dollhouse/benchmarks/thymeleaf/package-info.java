/** The catalogue page in Thymeleaf, cached in each of the ways that are compared. */
@NullMarked
package dev.dollhouse.benchmarks.thymeleaf;

import org.jspecify.annotations.NullMarked;
