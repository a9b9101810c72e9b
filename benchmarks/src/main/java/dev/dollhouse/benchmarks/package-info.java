/**
 * The command behind {@code scripts/bench}. Start reading at {@code Bench}.
 *
 * <p>A package such as {@code jsp} has a class, {@code JspRows}, that lists its comparisons, and
 * the JMH benchmarks that they run. A <em>contestant</em> is one way to produce the page: with
 * Dollhouse, with a peer, or uncached. A <em>referee</em> checks each contestant's output and hits,
 * so that a wrong page is never timed.
 */
@NullMarked
package dev.dollhouse.benchmarks;

import org.jspecify.annotations.NullMarked;
