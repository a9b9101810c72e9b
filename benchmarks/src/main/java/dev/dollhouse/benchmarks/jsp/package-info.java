/** The catalogue page in JSP, cached in each of the ways that are compared. */
@NullMarked
package dev.dollhouse.benchmarks.jsp;

import org.jspecify.annotations.NullMarked;
